package transfer

import (
	"testing"

	"golang.org/x/sync/semaphore"
)

func TestImportsShareTheRoomForLargeRecordsOnly(t *testing.T) {
	room := semaphore.NewWeighted(sharedRoom)
	first, second := reservation{room: room}, reservation{room: room}
	for i, step := range []struct {
		by    *reservation
		bytes int
		want  error
	}{
		{&first, ownRoom + sharedRoom, nil},
		{&second, ownRoom, nil},
		{&second, ownRoom + 1, errNoRoom},
		{&first, 1, nil},
		{&second, ownRoom + sharedRoom, nil},
	} {
		if err := step.by.resize(step.bytes); err != step.want {
			t.Errorf("step %d: got %v, want %v", i, err, step.want)
		}
	}
	if second.release(); !room.TryAcquire(sharedRoom) {
		t.Error("some of the room was not given back")
	}
}
