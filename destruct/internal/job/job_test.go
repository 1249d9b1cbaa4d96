package job

import (
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/system/state"
)

type quotient struct{ of, by int }

func (q *quotient) Do() any { return q.of / q.by }

func init() { state.Name[*quotient]("quotient") }

func TestJobsAreDueByTheirStepsAndSurviveASave(t *testing.T) {
	var q, read Queue
	slow, faulty := q.Issue(), q.Issue()
	q.Start(slow, 2, &quotient{12, 4})
	q.Start(faulty, 1, &quotient{1, 0})
	if _, err := (state.Format{}).Read(state.Format{}.Append(nil, &q), &read, 1<<10); err != nil || !read.Valid() {
		t.Fatal(err)
	}
	read.Resume()
	for _, q := range []*Queue{state.Clone(&q), &q, &read} {
		due := q.Tick()
		if done, _ := q.Take(faulty); !slices.Equal(due, []Ticket{faulty}) || done.Err == nil {
			t.Errorf("%v are due first, and the panic gave %v", due, done.Err)
		}
		due = q.Tick()
		if done, _ := q.Take(slow); !slices.Equal(due, []Ticket{slow}) || done.Result != 3 {
			t.Errorf("%v are due next, and the result is %v", due, done.Result)
		}
		if _, taken := q.Take(slow); taken || q.Len() != 0 {
			t.Error("a job was taken twice")
		}
	}
}
