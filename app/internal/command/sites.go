package command

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// readSites reads a point from each line, with spaces or commas between its numbers, or the vertices
// of an OBJ file. A # starts a comment. The points are returned as seen from an origin.
func readSites(path string, origin geom.Vec) ([]mgl32.Vec3, error) {
	const mostBytes = 64 << 20
	content, err := readInput(path, mostBytes)
	if err != nil {
		return nil, err
	}
	isOBJ := formatName(filepath.Ext(path)) == "obj"
	var sites []mgl32.Vec3
	for i, line := range strings.Split(strings.TrimPrefix(string(content), "\ufeff"), "\n") {
		line, _, _ = strings.Cut(line, "#")
		fields := strings.Fields(strings.ReplaceAll(line, ",", " "))
		switch {
		case len(fields) == 0 || isOBJ && fields[0] != "v":
			continue
		case isOBJ:
			fields = fields[1:min(len(fields), 4)]
		case sites == nil && strings.EqualFold(strings.Join(fields, ""), "xyz"): // a table's heading
			continue
		}
		n, err := parseNumbers(strings.Join(fields, ","), "X,Y,Z")
		if err != nil {
			return nil, fmt.Errorf("%s: line %d is not three finite numbers", path, i+1)
		}
		sites = append(sites, geom.V(n[0], n[1], n[2]).Sub(origin).Vec3())
	}
	if len(sites) == 0 || len(sites) > fracture.MaxPieces {
		return nil, fmt.Errorf("%s has %d points; it must have from 1 to %d", path, len(sites), fracture.MaxPieces)
	}
	return sites, nil
}
