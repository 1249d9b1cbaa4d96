package meshio

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// The material extensions that mean something to a [mesh.Material].
const (
	gltfGlossiness   = "KHR_materials_pbrSpecularGlossiness"
	gltfTransmission = "KHR_materials_transmission"
	gltfVolume       = "KHR_materials_volume"
	gltfUnlit        = "KHR_materials_unlit"
	gltfGlow         = "KHR_materials_emissive_strength"
)

// jsonObject is JSON that passes through with little known of it.
type jsonObject = map[string]any

// isShading tells the extensions that refer to nothing but textures, and so can pass from file to file.
func isShading(extension string) bool {
	return strings.Contains(extension, "_materials_") && extension != "KHR_materials_variants"
}

// eachTextureInfo visits the references to textures within JSON, in a fixed order, and removes those for which it
// gets nil. By glTF's custom, they are the objects with an index whose keys end in "Texture".
func eachTextureInfo(value any, replace func(info gltfTextureInfo, whole jsonObject) jsonObject) {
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
			var info gltfTextureInfo
			if !recode(whole, &info) {
				info = gltfTextureInfo{Index: -1}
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
func withTexture(whole jsonObject, info gltfTextureInfo) jsonObject {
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
	return finite32(number)
}

// scaleNumber multiplies a number in an object, which may be nil or lack it.
func scaleNumber(object jsonObject, key string, factor float64) {
	if number, stated := object[key].(float64); stated {
		object[key] = finite32(number * factor)
	}
}
