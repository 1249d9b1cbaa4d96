package matter

import (
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh/meshio"
)

// Add puts a model in a world as one prop, each part of its own material, and returns an ID for each part. The definition
// says where it is and all else, but for its Mesh and Material, and how it is made solid. The options may be nil.
func Add(world *destruct.World, model *meshio.Model, def destruct.PropDef, options *Options) ([]destruct.ID, error) {
	makeup, err := Choose(model, options)
	if err != nil {
		return nil, err
	}
	parts, _, err := makeup.Parts()
	if err != nil {
		return nil, err
	}
	return AddParts(world, parts, def)
}

// AddParts is [Add] for parts that have been made already, and may be added any number of times.
// They move as one; see [destruct.World.AddAssembly].
func AddParts(world *destruct.World, parts []Part, def destruct.PropDef) ([]destruct.ID, error) {
	defs := make([]destruct.PropDef, len(parts))
	for i, part := range parts {
		defs[i] = def
		defs[i].Mesh, defs[i].Material, defs[i].AsDrawn = part.Mesh, part.Material, true
	}
	if len(defs) != 1 {
		return world.AddAssembly(defs)
	}
	id, err := world.Add(defs[0])
	if err != nil {
		return nil, err
	}
	return []destruct.ID{id}, nil
}
