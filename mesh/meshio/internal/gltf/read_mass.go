package gltf

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// weigh gives each placement the mass that its author does: in the extras of its node, of an ancestor or of its mesh, or else in its body.
// An ancestor's is for all that hangs from it together. It returns the total, which is zero unless every placement has one.
func (r *reader) weigh(placements []placement, shown []bool) (total float64) {
	masses, unchosen := make([]*float64, len(r.tree)), map[*float64]int{}
	for _, index := range r.order {
		masses[index] = r.massIn(r.doc.Nodes[index].Extras)
		if parent := r.tree[index].parent; parent >= 0 && masses[index] == nil {
			masses[index] = masses[parent]
		}
		if len(r.Options.Only) > 0 && shown[index] && r.doc.Nodes[index].Mesh != nil && !hasFlag(r.doc.Nodes[index].Extras, "collider") {
			unchosen[masses[index]]++
		}
	}
	for _, p := range placements {
		unchosen[masses[p.node]]--
	}
	counted, complete := map[*float64]bool{}, true
	for i := range placements {
		p := &placements[i]
		if p.mass = masses[p.node]; p.mass == nil {
			p.mass = r.massIn(r.doc.Meshes[*r.doc.Nodes[p.node].Mesh].Extras)
		} else if unchosen[p.mass] > 0 { // nothing tells what a part of it weighs
			p.mass = nil
		}
		if p.mass == nil && p.body != nil && p.body.Mass > 0 {
			p.mass = &p.body.Mass
		}
		complete = complete && p.mass != nil
		if p.mass != nil && !counted[p.mass] {
			counted[p.mass] = true
			total += *p.mass
		}
	}
	if !complete {
		return 0
	}
	return total
}

// massIn takes a number, or text such as "20 kg". A mass of zero, which engines give to what stays put, says nothing.
func (r *reader) massIn(extras json.RawMessage) *float64 {
	given := fieldsOf(extras)["mass"]
	if given == nil {
		return nil
	}
	text := strings.TrimSuffix(strings.ToLower(strings.Trim(string(given), `" `)), "kg")
	mass, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || mass < 0 || !geom.Finite(mass) {
		r.Warn("the extra \"mass\" is %s, which is no number of kilograms, so it was not used", naming.Quoted([]byte(given)))
		return nil
	}
	if mass == 0 {
		return nil
	}
	return &mass
}
