package qdrant

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"

	"github.com/google/uuid"
	pb "github.com/qdrant/go-client/qdrant"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	denseVector   = "dense"
	keywordVector = "bm25"

	fieldNamespace      = "ns"
	fieldSerial         = "serial"
	fieldTextID         = "text_id"
	fieldSpace          = "space"
	fieldOrder          = "order"
	fieldLabels         = "labels"
	fieldNumbers        = "numbers"
	fieldObserved       = "observed"
	fieldDecayingKey    = "decaying_key"
	fieldFixedKey       = "fixed_key"
	fieldCorroborations = "corroborations"
	fieldBuried         = "buried"
	fieldSpec           = "stemma_spec"
	fieldCheckpoint     = "stemma_checkpoint"
)

type payload = map[string]*pb.Value

var summaryFields = pb.NewWithPayloadInclude(fieldSerial, fieldTextID, fieldSpace, fieldDecayingKey, fieldFixedKey, fieldCorroborations)

// Place implements vectorrepo.Index.
func (x *Index) Place(namespace string, serial int64) vectorrepo.Place {
	return placeOf(pointID(namespace, serial))
}

// pointID is a hash, so the first points in id order are an even sample.
func pointID(namespace string, serial int64) *pb.PointId {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(namespace), uint64(serial)))
	return pb.NewIDUUID(uuid.UUID(sum[:16]).String())
}

func pointIDs(namespace string, serials []int64) []*pb.PointId {
	ids := make([]*pb.PointId, len(serials))
	for i, serial := range serials {
		ids[i] = pointID(namespace, serial)
	}
	return ids
}

// placeOf and idAt also carry numeric ids, which only a stray point has.
func placeOf(id *pb.PointId) vectorrepo.Place {
	if id == nil || id.GetUuid() != "" {
		return vectorrepo.Place(id.GetUuid())
	}
	return vectorrepo.Place(strconv.FormatUint(id.GetNum(), 10))
}

func idAt(place vectorrepo.Place) *pb.PointId {
	if n, err := strconv.ParseUint(string(place), 10, 64); err == nil {
		return pb.NewIDNum(n)
	}
	return pb.NewIDUUID(string(place))
}

func keyField(s memory.Strength) string {
	if s.Decays {
		return fieldDecayingKey
	}
	return fieldFixedKey
}

// bare returns a point without vectors.
func bare(id *pb.PointId, p payload) *pb.PointStruct {
	return &pb.PointStruct{Id: id, Payload: p, Vectors: pb.NewVectorsMap(map[string]*pb.Vector{})}
}

func encode(p *vectorrepo.Point) *pb.PointStruct {
	vectors := map[string]*pb.Vector{keywordVector: pb.NewVectorSparse(p.Keywords.Terms, p.Keywords.Weights)}
	if len(p.Dense) > 0 {
		vectors[denseVector] = pb.NewVectorMulti(fitParts(p.Dense))
	}
	observed := pb.NewValueInt(p.Observed)
	if p.AlsoObserved != 0 {
		observed = pb.NewValueFromList(observed, pb.NewValueInt(p.AlsoObserved))
	}
	return &pb.PointStruct{Id: pointID(p.Namespace, p.Serial), Vectors: pb.NewVectorsMap(vectors), Payload: payload{
		fieldNamespace:       pb.NewValueString(p.Namespace),
		fieldSerial:          pb.NewValueInt(p.Serial),
		fieldTextID:          pb.NewValueInt(p.TextID),
		fieldSpace:           pb.NewValueString(p.Space),
		fieldOrder:           pb.NewValueInt(p.Order()),
		fieldLabels:          pb.NewValueFromList(lists.Map(p.Labels, pb.NewValueString)...),
		fieldNumbers:         pb.NewValueFromList(lists.Map(p.Numbers, pb.NewValueInt)...),
		fieldObserved:        observed,
		keyField(p.Strength): pb.NewValueDouble(p.Strength.Key),
		fieldCorroborations:  pb.NewValueInt(int64(p.Strength.Corroborations)),
	}}
}

func decodeSummary(p payload) vectorrepo.Summary {
	strength := memory.Strength{Decays: p[fieldDecayingKey] != nil, Corroborations: int(p[fieldCorroborations].GetIntegerValue())}
	strength.Key = p[keyField(strength)].GetDoubleValue()
	return vectorrepo.Summary{
		Serial: p[fieldSerial].GetIntegerValue(), TextID: p[fieldTextID].GetIntegerValue(),
		Space: p[fieldSpace].GetStringValue(), Strength: strength,
	}
}

func decode(stored *pb.RetrievedPoint) vectorrepo.Point {
	p := vectorrepo.Point{
		Namespace: stored.Payload[fieldNamespace].GetStringValue(), Summary: decodeSummary(stored.Payload),
		Revision: stored.Payload[fieldOrder].GetIntegerValue() / 2, Observed: stored.Payload[fieldObserved].GetIntegerValue(),
	}
	if times := stored.Payload[fieldObserved].GetListValue().GetValues(); len(times) == 2 {
		p.Observed, p.AlsoObserved = times[0].GetIntegerValue(), times[1].GetIntegerValue()
	}
	for _, label := range stored.Payload[fieldLabels].GetListValue().GetValues() {
		p.Labels = append(p.Labels, label.GetStringValue())
	}
	for _, number := range stored.Payload[fieldNumbers].GetListValue().GetValues() {
		p.Numbers = append(p.Numbers, number.GetIntegerValue())
	}
	vectors := stored.GetVectors().GetVectors().GetVectors()
	if v := vectors[keywordVector]; v != nil {
		sparse := v.GetSparseVector()
		p.Keywords = keywords.Vector{Terms: sparse.GetIndices(), Weights: sparse.GetValues()}
	}
	if v := vectors[denseVector]; v != nil {
		for _, part := range v.GetMultiVector().GetVectors() {
			p.Dense = append(p.Dense, part.GetData())
		}
	}
	return p
}

// isPoint is false for the spec, the checkpoint and tombstones.
func isPoint(stored *pb.RetrievedPoint) bool {
	return stored.Payload[fieldBuried] == nil && stored.Payload[fieldSpec] == nil && stored.Payload[fieldCheckpoint] == nil
}

// isOurs asks for a whole spec, checkpoint, tombstone or point, since another program may well have a field named "order".
func isOurs(p payload) bool {
	return p[fieldSpec] != nil || p[fieldCheckpoint] != nil ||
		p[fieldOrder].GetIntegerValue() == vectorrepo.TombstoneOrder && p[fieldBuried] != nil ||
		p[fieldOrder] != nil && p[fieldNamespace] != nil && p[fieldSerial] != nil && p[fieldTextID] != nil
}
