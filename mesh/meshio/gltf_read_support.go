package meshio

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// understood are the extensions that lose nothing but their form, besides those of materials.
var understood = []string{
	"KHR_mesh_quantization", "KHR_meshopt_compression", "EXT_meshopt_compression", "EXT_mesh_gpu_instancing",
	"KHR_texture_transform", "EXT_texture_webp", "KHR_node_visibility", "OMI_physics_body", "OMI_physics_shape",
}

// checkExtensions refuses a file whose shapes or textures can't be read.
func (r *gltfReader) checkExtensions() error {
	for _, name := range r.doc.ExtensionsRequired {
		switch {
		case slices.Contains(understood, name), strings.Contains(name, "_materials_"), name == "KHR_lights_punctual":
		case name == "KHR_texture_basisu":
			return errors.New("it requires the extension KHR_texture_basisu, which is not supported; " +
				"convert it with `npx @gltf-transform/cli ktxdecompress IN.glb OUT.glb`, which needs the ktx program of KTX-Software")
		case name == "KHR_draco_mesh_compression":
			return errors.New("it requires the extension KHR_draco_mesh_compression, which is not supported; " +
				"convert it with `npx @gltf-transform/cli copy IN.glb OUT.glb`, or export it again with compression off")
		default:
			return fmt.Errorf("it requires the extension %s, which is not supported; "+
				"convert it by exporting it again without that extension, from Blender for example", quoted([]byte(name)))
		}
	}
	return nil
}

// drop notes a kind of thing that the model has no place for.
func (r *gltfReader) drop(what string) {
	if len(r.dropped) < maxWarnings {
		enlistOnce(&r.dropped, what)
	}
}

var keptAttribute = regexp.MustCompile(`^(POSITION|NORMAL|TANGENT|COLOR_0|TEXCOORD_[0-7]|(JOINTS|WEIGHTS)_[01])$`)

func (r *gltfReader) noteDroppedFrom(primitive *gltfPrimitive) {
	for _, name := range slices.Sorted(maps.Keys(primitive.Attributes)) {
		if !keptAttribute.MatchString(name) {
			r.drop("the attribute " + quoted([]byte(name)))
		}
	}
	if len(primitive.Targets) > 0 {
		r.drop("morph targets (their default weights are applied)")
	}
}

func (r *gltfReader) warnOfDropped() {
	if slices.ContainsFunc(r.doc.Nodes, func(n gltfNode) bool { return n.Camera != nil }) {
		r.drop("cameras")
	}
	if len(r.doc.Scenes) > 1 {
		r.drop("scenes other than the default")
	}
	if len(r.doc.Extras) > 0 || slices.ContainsFunc(r.doc.Scenes, func(s gltfScene) bool { return len(s.Extras) > 0 }) {
		r.drop("the extras of the scene")
	}
	for _, name := range r.doc.ExtensionsUsed {
		switch {
		case name == "KHR_lights_punctual":
			r.drop("lights")
		case !slices.Contains(understood, name) && !isShading(name):
			r.drop("the extension " + quoted([]byte(name)))
		}
	}
	if r.dropped != nil {
		r.warn("these are not kept: %s", strings.Join(r.dropped, ", "))
	}
}
