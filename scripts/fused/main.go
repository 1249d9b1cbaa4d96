// Command fused lists the source lines that may give other bits on another processor, and fails if there are any.
//
// Usage: go run ./scripts/fused [-on arm64,v3] [PACKAGE...]
//
// It reads the compiler's assembly listing for each processor that has fused multiply-adds. With no packages, it reads
// all of the simulation's. Package fmath says how to mend what it finds.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
)

const module = "github.com/sunder/sunder/"

var (
	targets = map[string][]string{"arm64": {"GOARCH=arm64"}, "v3": {"GOARCH=amd64", "GOAMD64=v3"}}

	// Nothing that these work out goes into a world.
	outside = regexp.MustCompile(`^` + module + `((app|bench|bindings/c|docs|internal/specimen|render|scripts|shaders)(/|$)|examples/(field|game|shatter|slice|window))`)

	instruction = regexp.MustCompile(`^\t0x\w+ \d+ \((.+?:\d+)\)\t(\w+)\t?(.*)`)
	fused       = regexp.MustCompile(`^(FN?M(ADD|SUB)[SD]|VFN?M(ADD|SUB)\d+S[SD])$`)
	product     = regexp.MustCompile(`^(FN?MUL[SD]|MULS[SD])$`)
	// math/rand makes a fraction by multiplying a whole number by 2⁻⁵³ or 2⁻²⁴. That is exact, so fusing it changes nothing.
	randomScale = regexp.MustCompile(`^\$(f64\.3ca0000000000000|f32\.33800000|\(1\.1102230246251565e-16\)|\(5\.960464477539063e-08\))`)

	library = regexp.MustCompile(`^\$?((math|math/cmplx|github\.com/go-gl/mathgl/mgl\d\d)\.[\w.()*]+|math/rand[/\w]*\.[\w.()*]*(NormFloat64|ExpFloat64|Zipf))(·f)?\(SB\)`)
	exact   = regexp.MustCompile(`(?i)^math\.(arch)?(abs|ceil|copysign|float\d+\w+|floor|frexp|inf|is\w+|ldexp|max|min|modf?|nan|nextafter\d*)$|` +
		`^math\.(arch)?(pow10\w*|remainder|round\w*|signbit|sqrt|trunc)$|` +
		`mgl\d\d\.(\w+\.(Add|Sub|Transpose|Cols?|Rows?|At|Elem|[XYZW]|Vec\d|Mat\d)|Abs|Clamp|\w*Ident\d?|Mat\dFrom\w+|MaxValue|Scale3D|Translate3D)$|\.\.inittask$`)
)

func main() {
	log.SetFlags(0)
	on := flag.String("on", "arm64,v3", "the processors to compile for")
	flag.Parse()
	packages := flag.Args()
	if len(packages) == 0 {
		packages = simulation()
	}
	faults := map[string]bool{}
	for target := range strings.SplitSeq(*on, ",") {
		if targets[target] == nil {
			log.Fatalf("There is no processor %q: use arm64 or v3.", target)
		}
		if err := compile(targets[target], packages, faults); err != nil {
			log.Fatalf("Compiling for %s: %v", target, err)
		}
	}
	for _, fault := range slices.Sorted(maps.Keys(faults)) {
		fmt.Println(strings.ReplaceAll(fault, module, ""))
	}
	if len(faults) > 0 {
		log.Fatal("These lines may give other bits on another processor. See: go doc ./fmath")
	}
}

// simulation lists the packages by leaving some out, so that a new one is in.
func simulation() []string {
	all, err := exec.Command("go", "list", "-e", module+"...").Output()
	if err != nil {
		log.Fatalf("Listing the packages: %v", err)
	}
	return slices.DeleteFunc(strings.Fields(string(all)), func(name string) bool {
		return !strings.HasPrefix(name, module) || outside.MatchString(name)
	})
}

func compile(target, packages []string, faults map[string]bool) error {
	// Unlike build, list -export links and writes nothing, even for a command.
	build := exec.Command("go", append([]string{"list", "-export", "-gcflags=-S"}, packages...)...)
	build.Env = slices.Concat(os.Environ(), target, []string{"GOOS=linux", "CGO_ENABLED=0"})
	listing, err := build.StderrPipe()
	if err != nil {
		return err
	}
	if err := build.Start(); err != nil {
		return err
	}
	instructions := scan(listing, faults)
	if err := build.Wait(); err != nil {
		return fmt.Errorf("%w; go vet, with %s, will say why", err, strings.Join(target, " "))
	}
	if instructions == 0 {
		return fmt.Errorf("the listing has no instructions that %s can read", os.Args[0])
	}
	return nil
}

// scan adds a listing's faults, and returns how many instructions it read.
func scan(listing io.Reader, faults map[string]bool) (instructions int) {
	var function, file, ownLine string // the last is the latest line that wasn't inlined from another file
	scales := map[string]bool{}        // the registers that hold a randomScale
	lines := bufio.NewScanner(listing)
	lines.Buffer(nil, 1<<30)
	for lines.Scan() {
		if name, _, found := strings.Cut(lines.Text(), " STEXT"); found {
			function = name
			clear(scales)
		}
		if !strings.Contains(lines.Text(), ")\t") {
			continue
		}
		parts := instruction.FindStringSubmatch(lines.Text())
		if parts == nil {
			continue
		}
		instructions++
		line, op, operands := parts[1], parts[2], strings.Split(parts[3], ", ")
		if op == "TEXT" {
			file = line[:strings.LastIndex(line, ":")+1]
		}
		if strings.HasPrefix(line, file) {
			ownLine = line
		}
		if fault := faultOf(line, op, operands, scales); fault != "" {
			if line != ownLine {
				fault += fmt.Sprintf(" at %s, inlined near here", path.Base(line))
			}
			faults[fmt.Sprintf("%s: %s %s", ownLine, path.Base(function), fault)] = true
		}
		scales[operands[len(operands)-1]] = randomScale.MatchString(operands[0])
	}
	return instructions
}

func faultOf(line, op string, operands []string, scales map[string]bool) string {
	switch {
	case strings.Contains(line, "/mathgl") && (product.MatchString(op) || fused.MatchString(op)):
		return "multiplies with mgl32" // whether that fuses depends on the compiler's version
	case fused.MatchString(op):
		factors := operands[:2]
		if op[0] == 'F' {
			factors = []string{operands[0], operands[2]}
		}
		if !scales[factors[0]] && !scales[factors[1]] {
			return "fuses a product with a sum"
		}
	case op != "TEXT" && op != "FUNCDATA" && strings.Contains(operands[0], "math"):
		if name := library.FindStringSubmatch(operands[0]); name != nil && !exact.MatchString(name[1]) {
			return "uses " + name[1]
		}
	}
	return ""
}
