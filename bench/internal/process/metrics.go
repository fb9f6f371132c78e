package process

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Metric returns a value of /metrics, summed over its labels.
func (s *Service) Metric(ctx context.Context, name string) (sum float64, err error) {
	report, err := Download(ctx, s.URL+"/metrics")
	if err != nil {
		return 0, err
	}
	found := false
	for line := range strings.SplitSeq(string(report), "\n") {
		if !strings.HasPrefix(line, name+" ") && !strings.HasPrefix(line, name+"{") {
			continue
		}
		value, err := strconv.ParseFloat(line[strings.LastIndexByte(line, ' ')+1:], 64)
		if err != nil {
			return 0, err
		}
		sum, found = sum+value, true
	}
	if !found {
		return 0, fmt.Errorf("/metrics has no %s", name)
	}
	return sum, nil
}

// AwaitIdle returns when no request runs and the index has caught up.
func (s *Service) AwaitIdle(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	for _, name := range []string{"stemma_work_in_flight", "stemma_index_pending"} {
		for {
			value, err := s.Metric(ctx, name)
			if err != nil {
				return fmt.Errorf("waiting for %s to reach 0: %w", name, err)
			}
			if value == 0 {
				break
			}
			time.Sleep(50 * time.Millisecond)
		}
	}
	return nil
}
