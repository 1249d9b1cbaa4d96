package state

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type picture struct {
	name  string
	image []byte
	next  *picture
}

type shape interface{ area() float64 }

type square struct{ side float64 }

func (s square) area() float64 { return s.side * s.side }

type item struct {
	on      bool
	count   int
	place   [3]float32
	indices []int32
	spare   []int32 `state:"scratch"`
}

type sample struct {
	small   uint8
	items   []item
	pair    [2]item
	owned   *item `state:"required"`
	byName  map[string][]int16
	looks   []*picture `state:"shared"`
	shape   shape      `state:"shared"`
	ticks   int        `state:"unhashed"`
	added   float32    `state:"since=2"`
	hook    func()     `state:"local"`
	workers int        `state:"local"`
	buffer  []byte     `state:"scratch"`
}

func init() {
	Name[square]("square")
	OnRead(func(i *item) error {
		if i.count < 0 {
			return errors.New("a negative count")
		}
		return nil
	})
}

func newSample() *sample {
	image := bytes.Repeat([]byte("image"), 100)
	bark := &picture{name: "bark", image: image}
	return &sample{
		small: 1, items: []item{{true, 2, [3]float32{3, 4, 5}, []int32{6, 7}, nil}, {indices: []int32{8}}}, pair: [2]item{{count: 9}},
		owned: &item{count: 10}, byName: map[string][]int16{"a": {11}, "b": {12}, "c": {13}},
		looks: []*picture{bark, {name: "moss", image: image, next: bark}, bark, nil}, shape: square{14}, ticks: 15, added: 16,
	}
}

// changes alter one field each.
var changes = map[string]func(*sample){
	"number": func(s *sample) { s.small++ }, "bool": func(s *sample) { s.items[0].on = false },
	"array": func(s *sample) { s.items[0].place[2]++ }, "inner slice": func(s *sample) { s.items[1].indices[0]++ },
	"growth": func(s *sample) { s.items[0].indices = append(s.items[0].indices, 1) }, "array of structs": func(s *sample) { s.pair[1].count++ },
	"pointer": func(s *sample) { s.owned.count++ }, "map value": func(s *sample) { s.byName["b"][0]++ },
	"map key": func(s *sample) { delete(s.byName, "a") }, "variant": func(s *sample) { s.shape = square{1} },
	"shared": func(s *sample) { s.looks = []*picture{{name: "bark"}} }, "new field": func(s *sample) { s.added++ },
}

const plenty = 1 << 20

var current = Format{Version: 2}

func TestEachFieldIsCopiedHashedAndWritten(t *testing.T) {
	var digests Digests
	original := newSample()
	for name, change := range changes {
		clone := Clone(original)
		if digests.Hash(clone) != digests.Hash(newSample()) {
			t.Fatal("a clone has another hash")
		}
		change(clone)
		if !reflect.DeepEqual(original, newSample()) {
			t.Fatalf("%s: changing a clone changed the original", name)
		}
		if name == "growth" && clone.items[1].indices[0] != 8 {
			t.Error("a slice grew into its neighbour")
		}
		if digests.Hash(clone) == digests.Hash(original) {
			t.Errorf("%s is not hashed", name)
		}
		var read sample
		if _, err := current.Read(current.Append(nil, clone), &read, plenty); err != nil || !reflect.DeepEqual(&read, clone) {
			t.Errorf("%s: it is read as %+v, with the error %v", name, read, err)
		}
	}
}

func TestTagsLeaveFieldsOut(t *testing.T) {
	var digests Digests
	s := newSample()
	s.ticks, s.hook, s.workers, s.buffer, s.items[0].spare = 99, func() {}, 4, []byte{1}, []int32{1}
	if digests.Hash(s) != digests.Hash(newSample()) {
		t.Error("a field that is left out changed the hash")
	}
	to := sample{buffer: []byte{2}}
	Copy(&to, s)
	if to.ticks != 99 || to.hook == nil || to.workers != 4 || to.buffer[0] != 2 || to.items[0].spare != nil || to.looks[0] != s.looks[0] {
		t.Errorf("the copy is %+v", to)
	}
	var old sample
	first := Format{Version: 1}
	if _, err := first.Read(first.Append(nil, s), &old, plenty); err != nil || old.added != 0 || old.ticks != 99 || old.workers != 0 {
		t.Errorf("version 1 is read as %+v, with the error %v", old, err)
	}
}

func TestAFieldThatCannotBeKeptNeedsATag(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a function was passed over in silence")
		}
	}()
	Clone(&struct{ hook func() }{})
}

func TestEqualSharedThingsAreWrittenOnce(t *testing.T) {
	s, unshared := newSample(), newSample()
	unshared.looks[2] = &picture{name: "bark", image: slices.Clone(s.looks[0].image)}
	file := current.Append(nil, s)
	if !bytes.Equal(file, current.Append(nil, unshared)) || bytes.Count(file, []byte("image")) != 100 {
		t.Error("an equal picture was written again")
	}
	var read sample
	if things, _ := current.Read(file, &read, plenty); len(things) != 2 || read.looks[0] != read.looks[2] || read.looks[1].next != read.looks[0] {
		t.Error("what was shared is no longer")
	}
}

func TestShippedThingsAreLeftOut(t *testing.T) {
	theirs := newSample().looks[0]
	file := Format{Shipped: []any{newSample().looks[0]}}.Append(nil, newSample())
	var read sample
	if _, err := (Format{Shipped: []any{theirs}}).Read(file, &read, plenty); err != nil || bytes.Contains(file, []byte("image")) ||
		read.looks[0] != theirs || !bytes.Equal(read.looks[1].image, theirs.image) {
		t.Errorf("it is read as %+v, with the error %v", read, err)
	}
	_, err := Format{}.Read(file, new(sample), plenty)
	if missing, ok := errors.AsType[*MissingError](err); !ok || missing.Type != reflect.TypeFor[picture]() {
		t.Errorf("without the picture, the error is %v", err)
	}
}

func TestFaultyBytesAreRefused(t *testing.T) {
	file := current.Append(nil, newSample())
	for size := range file {
		if _, err := current.Read(file[:size], new(sample), plenty); err == nil {
			t.Fatalf("%d bytes of %d are read", size, len(file))
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		changed := slices.Clone(file)
		changed[random.IntN(len(changed))] = byte(random.Uint32())
		if _, err := current.Read(changed, new(sample), plenty); err != nil && strings.Contains(err.Error(), "panic") {
			t.Fatal(err)
		}
	}
	if _, err := current.Read(file, new(sample), 300); !errors.Is(err, ErrTooLarge) {
		t.Errorf("with no memory, the error is %v", err)
	}
	chain := newSample()
	for range deepest {
		chain.looks[0] = &picture{next: chain.looks[0]}
	}
	for want, s := range map[string]*sample{"negative": {owned: &item{count: -1}}, "absent": {}, "deeply": chain} {
		if _, err := current.Read(current.Append(nil, s), new(sample), plenty); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, and should say %q", err, want)
		}
	}
}

func TestTheLayoutNamesWhatIsLeftOut(t *testing.T) {
	for _, line := range []string{"state.item\n\ton bool\n", "\tspare (scratch)\n", `shape one of "square" state.square (shared)`} {
		if layout := Layout[sample](); !strings.Contains(layout, line) {
			t.Errorf("%q is not in:\n%s", line, layout)
		}
	}
}
