package command

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
)

func TestSitesAreReadAsPeopleSaveThem(t *testing.T) {
	want := []geom.Vec{geom.V(-0.5, 1, 2), geom.V(3, 4, 5)}
	for _, text := range []string{
		"-0.5 1 2\r3 4 5\r",
		"# points\n#1,1,1\n  -0.5,\t1, 2 # left\n \n3 4  5",
		"-0.5;1;2\n3;4;5\n;;\n",
		"sep=;\r\n-0,5;1;2\r\n3;4;5\r\n",
		"\"-0.5\",\"1\",\"2\"\r\n\"3\",\"4\",\"5\"\r\n",
		"\"-0.5\" \"1\" \"2\" \n\"3\" \"4\" \"5\"\n",
		"Sites; for the wall\n\nname,Z (m),X (m),Y (m)\n\"a, b\",2,−0.5,1\n,5,3,4\n",
		"id\tx\ty\tz\n\t-0.5\t1\t2\n7\t3\t4\t5\n",
		"\xff\xfe" + strings.Join(strings.Split("-0.5\t1\t2\r\n3\t4\t5\r\n", ""), "\x00") + "\x00",
	} {
		if got, err := parseSites([]byte(text), false); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
}

func TestNoRowOfSitesIsDroppedOrGuessed(t *testing.T) {
	for text, want := range map[string]string{
		"1,2,3\n#REF!,0,0\n4,5,6\n":   `line 2 has "#REF!"`,
		"#N/A;#N/A;#N/A\n4;5;6\n":     `line 1 has "#N/A"`,
		"1 2 3\r\r4 5 #DIV/0!\r":      `line 3 has "#DIV/0!"`,
		"1,2,3\n####,0,0\n":           `line 2 has "####"`,
		"x,y,z,w\n1,,3,4\n":           `line 2 has ""`,
		"z,y,x\n1 2 3\n4,5,6\n":       "line 2 is not three",
		"1,2,3,4\n":                   "line 1 is not three",
		"1,2,3\n\"4,5,6\n7,8,9\n":     "line 2",
		"\"1,234\",2,3\n":             `line 1 has "1,234"`,
		"0,5;1;2\n1.234;1;2\n":        `line 2 has "1.234"`,
		"x,y,z\n1,2,3\nTotal,NaN,3\n": `line 3 has "Total"`,
	} {
		if got, err := parseSites([]byte(text), false); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gave %v, %v; want %s", text, got, err, want)
		}
	}
}
