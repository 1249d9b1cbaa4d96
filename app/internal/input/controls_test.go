package input

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

type recordedControls struct {
	*Controls
	sent []scene.Command
}

func recordControls() *recordedControls {
	r := &recordedControls{}
	frame := &scene.Frame{Home: scene.Camera{Target: mgl32.Vec3{0, 1, 0}, Pitch: 0.3, Distance: 4}}
	r.Controls = NewControls(frame, func(c scene.Command) { r.sent = append(r.sent, c) })
	r.Width, r.Height = 1280, 720
	return r
}

func (r *recordedControls) dragLeft(from, to mgl32.Vec2) {
	r.MovePointer(from)
	r.PressButton(leftButton, 0)
	r.MovePointer(to)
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
	r.ReleaseButton(leftButton)
	r.Advance(0.1)
	r.expect(t, scene.Cut)
	start, _ := r.View().Project(r.sent[0].From)
	end, _ := r.View().Project(r.sent[0].To)
	if start.Sub(from).Len() > 0.1 || end.Sub(to).Len() > 0.1 || r.sent[0].Eye != r.View().Eye {
		t.Errorf("the blade runs from %v to %v, seen from %v", start, end, r.sent[0].Eye)
	}
}

func TestDragAimsOnlyWhenTheBladeMoves(t *testing.T) {
	r := recordControls()
	r.dragLeft(mgl32.Vec2{100, 100}, mgl32.Vec2{200, 100})
	r.MovePointer(mgl32.Vec2{300, 100})
	r.Advance(0.1)
	r.Advance(0.1)
	r.expect(t, scene.Aim)
	r.Scroll(0, 1)
	r.Advance(0.1)
	r.MovePointer(mgl32.Vec2{100, 100})
	r.Advance(0.1)
	r.expect(t, scene.Aim, scene.Aim, scene.Sheathe)
}

func TestOnlyTheScenesKnobsAreSent(t *testing.T) {
	r := recordControls()
	r.frame.Knobs = []scene.KnobKeys{{Keys: "← →"}, {Keys: "G"}}
	for _, k := range []Key{keyLeft, keyLeft, keyUp, 'G', 'G', 'N', ' '} {
		r.PressKey(k, 0)
	}
	r.Advance(0.1)
	r.expect(t, scene.Knob, scene.Knob, scene.Knob, scene.Charge)
	if r.sent[0].Value != '←' || r.sent[2].Value != 'G' {
		t.Errorf("sent %v", r.sent)
	}
}

func TestAClickIsNoCut(t *testing.T) {
	r := recordControls()
	r.dragLeft(mgl32.Vec2{100, 100}, mgl32.Vec2{102, 101})
	r.Advance(0.1)
	r.ReleaseButton(leftButton)
	r.expect(t, scene.Sheathe, scene.Click)
}

func TestRightClickCancelsWithoutOrbiting(t *testing.T) {
	r := recordControls()
	r.dragLeft(mgl32.Vec2{100, 100}, mgl32.Vec2{500, 100})
	r.PressButton(rightButton, 0)
	r.MovePointer(mgl32.Vec2{700, 300})
	r.ReleaseButton(leftButton)
	r.Advance(0.1)
	r.expect(t, scene.Sheathe)
	if r.Camera.Now() != r.frame.Home {
		t.Errorf("the camera moved to %v", r.Camera.Now())
	}
}

func TestKeysSendTheirCommands(t *testing.T) {
	r := recordControls()
	for _, k := range []Key{'3', keyTab, 'R', 'P', 'P', '.', '.', '9', keyF12, keyEscape} {
		r.PressKey(k, 0) // with no release between, so the second of a pair is a repeat
	}
	r.expect(t, scene.ChooseTier, scene.NextScene, scene.Reset, scene.Pause, scene.SingleStep, scene.SingleStep)
	if r.sent[0].Value != 3 || !r.requests.Screenshot || !r.requests.Quit {
		t.Errorf("tier %v, screenshot %v, quit %v", r.sent[0].Value, r.requests.Screenshot, r.requests.Quit)
	}
}

func TestWorldStaysSlowWhileEitherShiftIsHeld(t *testing.T) {
	r := recordControls()
	r.PressKey(keyLeftShift, 0)
	r.PressKey(keyRightShift, 0)
	r.ReleaseKey(keyLeftShift)
	r.ReleaseKey(keyRightShift)
	for i, want := range []float32{1, 1, 1, 0} {
		if r.sent[i] != (scene.Command{Action: scene.SlowDown, Value: want}) {
			t.Errorf("command %d is %v", i, r.sent[i])
		}
	}
}

func TestNoKeyIsBoundTwice(t *testing.T) {
	for _, b := range bindings {
		for _, k := range b.keys {
			if first := bindingOf(k); first.Keys != b.Keys {
				t.Errorf("key %d is both %q and %q", k, first.Full, b.Full)
			}
		}
	}
}

func TestPanKeysMoveAlongTheView(t *testing.T) {
	r := recordControls()
	r.Follow(&scene.Frame{Visit: 1, Home: scene.Camera{Yaw: 2, Pitch: 0.4, Distance: 5}}, 0)
	before := r.View()
	r.PressKey('W', 0)
	r.PressKey('D', 0)
	r.Advance(0.2)
	if pixel, _ := before.Project(r.View().Target); pixel[0] <= 650 || pixel[1] >= 350 || r.View().Target[1] != 0 {
		t.Errorf("the target went to %v, which was at pixel %v", r.View().Target, pixel)
	}
}

func TestTheBrushIsSentOnlyWhenItChanges(t *testing.T) {
	r := recordControls()
	r.PressKey('E', 0)
	r.Advance(0.1)
	r.MovePointer(mgl32.Vec2{300, 500})
	r.Advance(0.1)
	r.Advance(0.1)
	r.ReleaseKey('E')
	r.PressKey('Q', 0)
	r.ReleaseKey('Q')
	r.Advance(0.1)
	r.PressKey('[', 0)
	r.expect(t, scene.Dig, scene.Dig, scene.LiftBrush, scene.Build, scene.LiftBrush, scene.ResizeBrush)
}

func TestThrowsAndGrabsAreSentOnlyOnChange(t *testing.T) {
	r := recordControls()
	for _, k := range []Key{' ', 'G'} {
		r.PressKey(k, 0)
		r.PressKey(k, 0)
		r.Advance(0.1)
		r.MovePointer(r.pointer.Add(mgl32.Vec2{20, 0}))
		r.Advance(0.1)
		r.Advance(0.1)
		r.ReleaseKey(k)
	}
	r.expect(t, scene.Charge, scene.Throw, scene.Grab, scene.Drag, scene.Release)
}

func TestADragWithAltOrbitsAndDoesNotCut(t *testing.T) {
	r := recordControls()
	r.PressButton(leftButton, modAlt)
	r.MovePointer(mgl32.Vec2{300, 0})
	r.ReleaseButton(leftButton)
	r.Advance(1)
	r.expect(t)
	if r.Camera.Now().Yaw > -1 {
		t.Errorf("the camera is %+v", r.Camera.Now())
	}
}

func TestASidewaysWheelZoomsOnlyUnderShift(t *testing.T) {
	r := recordControls()
	r.Scroll(1, 0)
	r.Advance(1)
	plain := r.Camera.Now().Distance
	r.PressKey(keyLeftShift, 0)
	r.Scroll(1, 0)
	r.Advance(1)
	if shifted := r.Camera.Now().Distance; plain != 4 || shifted > 3.6 {
		t.Errorf("the distance went from 4 to %g, and under Shift to %g", plain, shifted)
	}
}

func TestOnlyKeysThatApplyAreListed(t *testing.T) {
	r := recordControls()
	lists := func(brief string) bool {
		return slices.ContainsFunc(r.Hints(), func(h Hint) bool { return h.Brief == brief })
	}
	if lists("dig") || lists("drop") || !lists("throw") {
		t.Errorf("on a floor: %v", r.Hints())
	}
	r.frame.Planar = true
	if !lists("drop") || lists("throw") {
		t.Errorf("in a plane: %v", r.Hints())
	}
}

func TestSavingIsOfferedOnlyWhereItWorks(t *testing.T) {
	for _, saves := range []bool{false, true} {
		r := recordControls()
		r.Saves = saves
		r.PressKey(keyF5, 0)
		r.PressKey(keyF9, 0)
		listed := slices.ContainsFunc(r.Hints(), func(h Hint) bool { return h.Keys == "F5" })
		if got := r.TakeRequests(); got != (Requests{Save: saves, Load: saves}) || listed != saves {
			t.Errorf("where saving is %t, the requests are %+v and the hint is %t", saves, got, listed)
		}
	}
}

func TestALoadedGameHasItsViewAndTheKeysThatAreHeld(t *testing.T) {
	r, view := recordControls(), scene.Camera{Target: mgl32.Vec3{3, 1, 0}, Yaw: 2, Pitch: 0.5, Distance: 9}
	r.PressKey('C', 0)
	r.Follow(&scene.Frame{Visit: 1, View: &view}, 0)
	r.expect(t, scene.SlowDown, scene.SlowDown)
	if r.Camera.Now() != view {
		t.Errorf("the camera is at %+v", r.Camera.Now())
	}
}
