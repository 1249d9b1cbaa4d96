package input

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

func (r *recordedControls) tap(keys ...Key) {
	for _, k := range keys {
		r.PressKey(k, 0)
		r.ReleaseKey(k)
	}
}

func TestOnFootTheKeysWalkJumpAndThrow(t *testing.T) {
	r := recordControls()
	orbit, afoot, eye := r.frame, *r.frame, mgl32.Vec3{3, 1.6, 2}
	home := r.View()
	afoot.Walker = &scene.Walker{Eye: eye, PreviousEye: eye}
	r.tap('F')
	r.Follow(&afoot, 0)
	r.PressKey('W', 0)
	r.Advance(1)
	r.Advance(1)
	r.ReleaseKey('W')
	r.Advance(0)
	r.tap(' ', 'V')
	r.dragLeft(mgl32.Vec2{100, 100}, mgl32.Vec2{900, 100})
	r.ReleaseButton(leftButton)
	r.expect(t, scene.Walk, scene.Move, scene.Move, scene.Jump, scene.Charge, scene.Throw, scene.Cut)
	if r.sent[1].To.Sub(mgl32.Vec3{0, 0, -1}).Len() > 1e-6 || r.sent[2].To.Len() != 0 || r.sent[6].Eye.Sub(eye).Len() > 1e-4 {
		t.Errorf("sent %+v", r.sent)
	}

	r.PressKey(keyRight, 0)
	r.Scroll(0, 3)
	r.Advance(0.5)
	if view := r.View(); view.Eye.Sub(eye).Len() > 1e-4 || view.Target[0] < eye[0]+1 {
		t.Errorf("after turning right the view is %+v", view)
	}
	r.Follow(orbit, 0)
	r.Advance(2)
	if r.View().Eye.Sub(home.Eye).Len() > 1e-4 {
		t.Errorf("the orbit comes back at %v, not %v", r.View().Eye, home.Eye)
	}
}

func TestNoKeyIsListedTwiceOnFootOrOff(t *testing.T) {
	for _, frame := range []scene.Frame{{}, {Walker: &scene.Walker{}}, {Tiers: true}, {Planar: true}, {Armed: true, Tiers: true, Weapon: scene.Torch}, {Armed: true, Weapon: scene.Rifle, Walker: &scene.Walker{}}} {
		r := recordControls()
		r.Follow(&frame, 0)
		var listed []string
		for _, hint := range r.Hints() {
			if slices.Contains(listed, hint.Keys) {
				t.Errorf("%s is listed twice in %+v", hint.Keys, frame)
			}
			listed = append(listed, hint.Keys)
		}
	}
}

func TestPickerChoosesByKeyOrPointerAndTakesTheInput(t *testing.T) {
	r := recordControls()
	r.Picker.Corner = mgl32.Vec2{100, 100}
	r.Picker.Size = mgl32.Vec2{400, 10 * float32(len(scene.Names()))}
	r.PressKey(keyEnter, 0)
	r.PressKey(keyEnter, 0) // it repeats
	r.ReleaseKey(keyEnter)
	r.tap('Z', keyDown, keyDown, keyUp, keyEnter)
	r.tap(keyEnter, '3')
	r.tap(keyEnter, keyEscape)
	for _, at := range []mgl32.Vec2{{200, 145}, {50, 145}} {
		r.tap(keyEnter)
		r.dragLeft(at, at)
		r.ReleaseButton(leftButton)
	}
	r.expect(t, scene.ChooseScene, scene.ChooseScene, scene.ChooseScene)
	if r.sent[0].Value != 1 || r.sent[1].Value != 2 || r.sent[2].Value != 4 || r.Picker.Open || r.TakeRequests().Quit {
		t.Errorf("sent %+v, and left %+v", r.sent, r.Picker)
	}
}
