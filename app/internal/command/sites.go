package command

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// readSites reads a table of points, or the vertices of an OBJ file. The points are returned as seen from an origin.
func readSites(path string, origin geom.Vec) ([]mgl32.Vec3, error) {
	const mostBytes = 64 << 20
	content, err := readInput(path, mostBytes)
	if err != nil {
		return nil, err
	}
	points, err := parseSites(content, formatName(filepath.Ext(path)) == "obj")
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case len(points) == 0 || len(points) > fracture.MaxPieces:
		return nil, fmt.Errorf("%s has %d points; it must have from 1 to %d", path, len(points), fracture.MaxPieces)
	}
	sites := make([]mgl32.Vec3, len(points))
	for i, point := range points {
		sites[i] = point.Sub(origin).Vec3()
	}
	return sites, nil
}

func parseSites(content []byte, isOBJ bool) ([]geom.Vec, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "−", "-").Replace(string(content)), "\n")
	var table siteTable
	for i, line := range lines {
		line = withoutComment(line)
		if isOBJ {
			line = vertexIn(line)
		}
		if strings.TrimSpace(line) == "" {
			line = ""
		} else {
			table.separator = separatorIn(line) // the last row is the likeliest to be a point
		}
		lines[i] = strings.TrimRight(line, " ")
	}
	err = table.read(strings.Join(lines, "\n"))
	return table.points, err
}

// failedCell is what a spreadsheet saves for a formula that fails, such as #REF!, or for a number too wide to show.
var failedCell = regexp.MustCompile(`^#([\p{Lu}0/¡¿]+[!?]|N/[ADB]|NV)\s*([,;"\s]|$)|^##+[,;"\t]`)

func withoutComment(line string) string {
	if at := strings.IndexByte(line, '#'); at >= 0 && !failedCell.MatchString(line[at:]) {
		return line[:at]
	}
	return line
}

// vertexIn returns the position on a line of an OBJ file, or nothing if it is no vertex.
func vertexIn(line string) string {
	words := strings.Fields(line)
	if len(words) == 0 || words[0] != "v" {
		return ""
	}
	return strings.Join(words[1:min(len(words), 4)], " ")
}

func separatorIn(line string) rune {
	line = strings.TrimSpace(line)
	for _, separator := range ";|," {
		if strings.ContainsRune(line, separator) {
			return separator
		}
	}
	if strings.ContainsRune(line, '\t') {
		return '\t'
	}
	return ' '
}

// siteTable is rows of X, Y and Z, or of any columns under a heading that names those.
type siteTable struct {
	separator rune
	headed    bool
	columns   []int // of X, Y and Z; nil if a row is just those
	points    []geom.Vec

	decimalComma, decimalPoint bool // which the numbers so far have had
}

func (t *siteTable) read(text string) error {
	rows := csv.NewReader(strings.NewReader(text))
	rows.Comma, rows.FieldsPerRecord, rows.TrimLeadingSpace = cmp.Or(t.separator, ','), -1, t.separator != '\t'
	var title error // about a first row that is no point, which is a mistake unless a heading follows
	for {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return title
		} else if err != nil {
			return err
		}
		words := t.wordsIn(cells)
		if strings.EqualFold(strings.Join(words, ""), "xyz") {
			t.headed, t.columns, title = true, nil, nil
		} else if columns := columnsIn(cells); columns != nil {
			t.headed, t.columns, title = true, columns, nil
		} else if err := t.add(cells, words); err != nil {
			line, _ := rows.FieldPos(0)
			title = cmp.Or(title, fmt.Errorf("line %d %w", line, err))
		}
		if title != nil && (len(t.points) > 0 || t.headed) {
			return title
		}
	}
}

// wordsIn also parts what the separator does not, since rows that are typed may mix spaces and commas.
func (t *siteTable) wordsIn(cells []string) []string {
	row := strings.Join(cells, " ")
	if t.separator == ' ' || t.separator == '\t' {
		row = strings.ReplaceAll(row, ",", " ")
	}
	return strings.Fields(row)
}

// columnsIn returns which cells are named X, Y and Z, or nil unless there is one of each.
func columnsIn(cells []string) (columns []int) {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = strings.TrimSpace(strings.TrimSuffix(strings.ToLower(strings.TrimSpace(cell)), "(m)"))
	}
	for _, axis := range []string{"x", "y", "z"} {
		at := slices.Index(names, axis)
		if at < 0 || slices.Contains(names[at+1:], axis) {
			return nil
		}
		columns = append(columns, at)
	}
	return columns
}

// add takes a row's point, unless the row is blank. Its errors read on from the line's number.
func (t *siteTable) add(cells, words []string) error {
	if len(words) == 0 || len(t.points) == 0 && strings.HasPrefix(words[0], "sep=") { // Excel's hint of the separator
		return nil
	}
	if t.columns != nil && len(cells) > slices.Max(t.columns) {
		words = []string{cells[t.columns[0]], cells[t.columns[1]], cells[t.columns[2]]}
	} else if t.columns != nil || len(words) != 3 {
		return errors.New("is not three numbers, X, Y and Z")
	}
	var point [3]float64
	for axis, word := range words {
		var err error
		point[axis], err = t.number(strings.TrimSpace(word))
		if err != nil {
			return err
		}
	}
	t.points = append(t.points, geom.V(point[0], point[1], point[2]))
	return nil
}

// number takes a decimal comma only between semicolons, where spreadsheets write one. Elsewhere it may mark thousands.
func (t *siteTable) number(word string) (float64, error) {
	plain := word
	if t.separator == ';' {
		plain = strings.Replace(word, ",", ".", 1)
	}
	n, err := strconv.ParseFloat(plain, 64)
	if err != nil || !geom.Finite(n) {
		return 0, fmt.Errorf("has %.40q, which is not a finite number such as -1234.5", word)
	}
	t.decimalComma, t.decimalPoint = t.decimalComma || plain != word, t.decimalPoint || strings.Contains(word, ".")
	if t.decimalComma && t.decimalPoint {
		return 0, fmt.Errorf("has %.40q, but the numbers have both points and commas in them; save them with no mark for thousands", word)
	}
	return n, nil
}
