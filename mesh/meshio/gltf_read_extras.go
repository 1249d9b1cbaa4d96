package meshio

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
)

// maxInheritedBytes keeps a large note on a root from being copied for each of many nodes.
const maxInheritedBytes = 4 << 10

// inheritExtras gives each node the fields of its ancestors that it doesn't set itself, as pieces keep no such tree.
func (r *gltfReader) inheritExtras() {
	for _, index := range r.order {
		branch := &r.tree[index]
		branch.extras = r.doc.Nodes[index].Extras
		if branch.parent >= 0 {
			branch.extras = r.layered(branch.extras, r.tree[branch.parent].extras)
		}
	}
}

// extrasOf returns those of a node with a mesh, and the mesh's own.
func (r *gltfReader) extrasOf(node int) json.RawMessage {
	return r.layered(r.tree[node].extras, r.doc.Meshes[*r.doc.Nodes[node].Mesh].Extras)
}

// layered adds to some extras the fields of others that they lack.
func (r *gltfReader) layered(own, below json.RawMessage) json.RawMessage {
	switch {
	case len(below) == 0:
		return own
	case len(own) == 0 && len(below) > maxInheritedBytes: // shared, and so free
		return below
	case len(below) > maxInheritedBytes:
		r.drop("large extras of meshes or parent nodes")
		return own
	}
	fields, over := fieldsOf(below), fieldsOf(own)
	if fields == nil || over == nil && len(own) > 0 {
		r.drop("extras of meshes or parent nodes that are not JSON objects")
		return own
	}
	// These describe only what they are on.
	delete(fields, "targetNames")
	delete(fields, "collider")
	maps.Copy(fields, over)
	return objectOf(fields)
}

// commonExtras returns the fields that every placement has alike.
func (c *gltfContents) commonExtras() json.RawMessage {
	first := c.placements[0].extras
	if !slices.ContainsFunc(c.placements, func(p gltfPlacement) bool { return !bytes.Equal(p.extras, first) }) {
		return first
	}
	shared := fieldsOf(first)
	for _, p := range c.placements[1:] {
		if len(shared) == 0 {
			break
		}
		own := fieldsOf(p.extras)
		maps.DeleteFunc(shared, func(key string, value json.RawMessage) bool { return !bytes.Equal(own[key], value) })
	}
	return objectOf(shared)
}

// fieldsOf is nil for JSON that is not an object.
func fieldsOf(text json.RawMessage) (fields map[string]json.RawMessage) {
	if len(text) == 0 || json.Unmarshal(text, &fields) != nil {
		return nil
	}
	return fields
}

// objectOf is nil if there are no fields.
func objectOf(fields map[string]json.RawMessage) json.RawMessage {
	if len(fields) == 0 {
		return nil
	}
	text, _ := json.Marshal(fields) // they were all parsed as JSON
	return text
}
