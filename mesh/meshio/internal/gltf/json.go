package gltf

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sunder/sunder/mesh/meshio/internal/look"
)

// The material extensions that mean something to a [mesh.Material].
const (
	extGlossiness   = "KHR_materials_pbrSpecularGlossiness"
	extTransmission = "KHR_materials_transmission"
	extVolume       = "KHR_materials_volume"
	extUnlit        = "KHR_materials_unlit"
	extGlow         = "KHR_materials_emissive_strength"
)

// The extensions that compress.
const (
	extDraco = "KHR_draco_mesh_compression"
	extBasis = "KHR_texture_basisu"
)

// jsonObject is JSON that passes through with little known of it.
type jsonObject = map[string]any

// isShading tells the extensions that refer to nothing but textures, and so can pass from file to file.
func isShading(extension string) bool {
	return strings.Contains(extension, "_materials_") && extension != "KHR_materials_variants"
}

// eachTextureInfo visits the references to textures within JSON, in a fixed order, and removes those for which it
// gets nil. By glTF's custom, they are the objects with an index whose keys end in "Texture".
func eachTextureInfo(value any, replace func(info textureInfoJSON, whole jsonObject) jsonObject) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			eachTextureInfo(item, replace)
		}
	case jsonObject:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			whole, _ := value[key].(jsonObject)
			if !strings.HasSuffix(key, "Texture") || whole["index"] == nil {
				eachTextureInfo(value[key], replace)
				continue
			}
			var info textureInfoJSON
			if !recode(whole, &info) {
				info = textureInfoJSON{Index: -1}
			}
			if replaced := replace(info, whole); replaced != nil {
				value[key] = replaced
			} else {
				delete(value, key)
			}
		}
	}
}

// withTexture makes a reference point to another texture, and keeps its other fields, such as a normal map's scale.
func withTexture(whole jsonObject, info textureInfoJSON) jsonObject {
	delete(whole, "texCoord")
	delete(whole, "extensions")
	recode(info, &whole)
	return whole
}

// recode copies one form of some JSON into another, and reports whether it fits.
func recode(from, to any) bool {
	text, err := json.Marshal(from)
	return err == nil && json.Unmarshal(text, to) == nil
}

// takeNumber removes a number from an object, which may be nil.
func takeNumber(object jsonObject, key string, otherwise float32) float32 {
	number, stated := object[key].(float64)
	if !stated {
		return otherwise
	}
	delete(object, key)
	return look.Finite32(number)
}

// scaleNumber multiplies a number in an object, which may be nil or lack it.
func scaleNumber(object jsonObject, key string, factor float64) {
	if number, stated := object[key].(float64); stated {
		object[key] = look.Finite32(number * factor)
	}
}

// itemAt looks up an index that the file gave.
func itemAt[T any](list []T, name string, index int) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("%s[%d] does not exist; there are %d", name, index, len(list))
	}
	return &list[index], nil
}

// orDefault returns a property, or its default.
func orDefault[T any](stated *T, otherwise T) T {
	if stated == nil {
		return otherwise
	}
	return *stated
}

// hasFlag reports whether extras, which may be any JSON, set a flag.
func hasFlag(extras json.RawMessage, name string) bool {
	var fields map[string]any
	return len(extras) > 0 && json.Unmarshal(extras, &fields) == nil && (fields[name] == true || fields[name] == 1.0)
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

// enlist appends an item, and returns the index by which the document refers to it.
func enlist[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

func enlistOnce[T comparable](list *[]T, item T) int {
	if at := slices.Index(*list, item); at >= 0 {
		return at
	}
	return enlist(list, item)
}

// mergedExtras adds our fields to the author's. Extras that are not an object go in a field of their own.
func mergedExtras(theirs, ours json.RawMessage) (json.RawMessage, error) {
	fields := fieldsOf(theirs)
	if fields == nil {
		fields = map[string]json.RawMessage{"extras": theirs}
	}
	maps.Copy(fields, fieldsOf(ours))
	return json.Marshal(fields)
}
