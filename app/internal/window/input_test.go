package window

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

type recordedControls struct {
	*controls
	sent []scene.Command
}

func recordControls() *recordedControls {
	r := &recordedControls{}
	r.controls = newControls(func(c scene.Command) { r.sent = append(r.sent, c) })
	r.width, r.height = 1280, 720
	r.camera.reset(scene.Camera{Target: mgl32.Vec3{0, 1, 0}, Pitch: 0.3, Distance: 4})
	return r
}

func (r *recordedControls) dragLeft(from, to mgl32.Vec2) {
	r.movePointer(from)
	r.pressButton(leftButton)
	r.movePointer(to)
}

func (r *recordedControls) expect(t *testing.T, want ...scene.Action) {
	t.Helper()
	var got []scene.Action
	for _, command := range r.sent {
		got = append(got, command.Action)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("sent %v, want %v", got, want)
	}
}

func TestFlickWithinOneFrameCutsUnderThePointer(t *testing.T) {
	r, from, to := recordControls(), mgl32.Vec2{340, 320}, mgl32.Vec2{940, 400}
	r.dragLeft(from, to)
	r.releaseButton(leftButton)
	r.advance(0.1)
	r.expect(t, scene.Cut)
	start, _ := r.view().Project(r.sent[0].From)
	end, _ := r.view().Project(r.sent[0].To)
	if start.Sub(from).Len() > 0.1 || end.Sub(to).Len() > 0.1 || r.sent[0].Eye != r.view().Eye {
		t.Errorf("the blade runs from %v to %v, seen from %v", start, end, r.sent[0].Eye)
	}
}

func TestDragAimsOnlyWhenTheBladeMoves(t *testing.T) {
	r := recordControls()
	r.dragLeft(mgl32.Vec2{100, 100}, mgl32.Vec2{200, 100})
	r.movePointer(mgl32.Vec2{300, 100})
	r.advance(0.1)
	r.advance(0.1)
	r.expect(t, scene.Aim)
	r.camera.zoom(1)
	r.advance(0.1)
	r.movePointer(mgl32.Vec2{100, 100})
	r.advance(0.1)
	r.expect(t, scene.Aim, scene.Aim, scene.Sheathe)
}

func TestOnlyTheScenesKnobsAreSent(t *testing.T) {
	r := recordControls()
	r.knobs = []scene.KnobKeys{{Keys: "← →"}, {Keys: "G"}}
	for _, k := range []key{keyLeft, keyLeft, keyUp, 'G', 'G', 'N', ' '} {
		r.pressKey(k)
	}
	r.advance(0.1)
	r.expect(t, scene.Knob, scene.Knob, scene.Knob, scene.Charge)
	if r.sent[0].Value != '←' || r.sent[2].Value != 'G' {
		t.Errorf("sent %v", r.sent)
	}
}

func TestAClickIsNoCut(t *testing.T) {
	r := recordControls()
	r.dragLeft(mgl32.Vec2{100, 100}, mgl32.Vec2{102, 101})
	r.advance(0.1)
	r.releaseButton(leftButton)
	r.expect(t, scene.Sheathe, scene.Click)
}

func TestRightClickCancelsWithoutOrbiting(t *testing.T) {
	r := recordControls()
	r.dragLeft(mgl32.Vec2{100, 100}, mgl32.Vec2{500, 100})
	r.pressButton(rightButton)
	r.movePointer(mgl32.Vec2{700, 300})
	r.releaseButton(leftButton)
	r.advance(0.1)
	r.expect(t, scene.Sheathe)
	if r.camera.goal != r.camera.home {
		t.Errorf("the camera moved to %v", r.camera.goal)
	}
}

func TestKeysSendTheirCommands(t *testing.T) {
	r := recordControls()
	for _, k := range []key{'3', keyTab, 'R', 'P', 'P', '.', '.', '9', keyF12, keyEscape} {
		r.pressKey(k) // with no release between, so the second of a pair is a repeat
	}
	r.expect(t, scene.ChooseTier, scene.NextScene, scene.Reset, scene.Pause, scene.SingleStep, scene.SingleStep)
	if r.sent[0].Value != 3 || !r.wantsScreenshot || !r.wantsQuit {
		t.Errorf("tier %v, screenshot %v, quit %v", r.sent[0].Value, r.wantsScreenshot, r.wantsQuit)
	}
}

func TestWorldStaysSlowWhileEitherShiftIsHeld(t *testing.T) {
	r := recordControls()
	r.pressKey(keyLeftShift)
	r.pressKey(keyRightShift)
	r.releaseKey(keyLeftShift)
	r.releaseKey(keyRightShift)
	for i, want := range []float32{1, 1, 1, 0} {
		if r.sent[i] != (scene.Command{Action: scene.SlowDown, Value: want}) {
			t.Errorf("command %d is %v", i, r.sent[i])
		}
	}
}

func TestNoKeyIsBoundTwice(t *testing.T) {
	for _, b := range bindings {
		for _, k := range b.keys {
			if first := bindingOf(k); first.label != b.label {
				t.Errorf("key %d is both %q and %q", k, first.does, b.does)
			}
		}
	}
}

func TestPanKeysMoveAlongTheView(t *testing.T) {
	r := recordControls()
	r.camera.reset(scene.Camera{Yaw: 2, Pitch: 0.4, Distance: 5})
	before := r.view()
	r.pressKey('W')
	r.pressKey('D')
	r.advance(0.2)
	if pixel, _ := before.Project(r.view().Target); pixel[0] <= 650 || pixel[1] >= 350 || r.view().Target[1] != 0 {
		t.Errorf("the target went to %v, which was at pixel %v", r.view().Target, pixel)
	}
}

func TestTheBrushIsSentOnlyWhenItChanges(t *testing.T) {
	r := recordControls()
	r.pressKey('E')
	r.advance(0.1)
	r.movePointer(mgl32.Vec2{300, 500})
	r.advance(0.1)
	r.advance(0.1)
	r.releaseKey('E')
	r.pressKey('Q')
	r.releaseKey('Q')
	r.advance(0.1)
	r.pressKey('[')
	r.expect(t, scene.Dig, scene.Dig, scene.LiftBrush, scene.Build, scene.LiftBrush, scene.ResizeBrush)
}

func TestThrowsAndGrabsAreSentOnlyOnChange(t *testing.T) {
	var actions []string
	c := newControls(func(command scene.Command) { actions = append(actions, string(command.Action)) })
	c.camera.reset(scene.Camera{Target: mgl32.Vec3{0, 1, 0}, Distance: 5})
	for _, k := range []key{' ', 'G'} {
		c.pressKey(k)
		c.pressKey(k)
		c.advance(0.1)
		c.movePointer(c.pointer.Add(mgl32.Vec2{0.2, 0}))
		c.advance(0.1)
		c.advance(0.1)
		c.releaseKey(k)
	}
	if got := strings.Join(actions, " "); got != "charge throw grab drag release" {
		t.Errorf("it sent %s", got)
	}
}
