package input

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

func TestNumbersChooseTiersUntilAWeaponIsTakenUp(t *testing.T) {
	r := recordControls()
	r.tap('3', 'K', '5', '8')
	r.dragLeft(mgl32.Vec2{100, 100}, mgl32.Vec2{900, 100}) // all within one frame
	r.ReleaseButton(leftButton)
	r.tap('6', '2')
	r.expect(t, scene.ChooseTier, scene.Wield, scene.Wield, scene.Fire, scene.Fire, scene.CeaseFire, scene.Wield, scene.ChooseTier)
	end, _ := r.View().Project(r.sent[4].To)
	if r.sent[1].Value != float32(scene.Rifle) || r.sent[2].Value != float32(scene.Torch) || r.sent[6].Value != float32(scene.Blade) || end[0] < 899 || r.WantsMouse() {
		t.Errorf("sent %+v", r.sent)
	}
}

func TestWithAWeaponOnFootTheMouseLooksAndTheAimIsTheMiddle(t *testing.T) {
	r := recordControls()
	afoot := *r.frame
	afoot.Walker, afoot.Weapon, afoot.Armed = &scene.Walker{}, scene.Rifle, true
	r.Follow(&afoot, 0)
	r.Advance(9)
	r.Capture(r.WantsMouse(), mgl32.Vec2{5000, 9})
	before := r.Camera.Now().Yaw
	r.MovePointer(mgl32.Vec2{5360, 9})
	r.PressButton(leftButton, 0)
	r.Advance(0)
	if turned := before - r.Camera.Now().Yaw; mgl32.Abs(turned-lookRate/2) > 1e-4 || r.sent[0].To.Sub(r.View().Target).Len() > 1e-3 {
		t.Errorf("the view turned by %g, and the aim is %v", turned, r.sent[0].To)
	}
	for range 4 {
		r.Scroll(0, 0.3)
	}
	r.Scroll(0, -1)
	r.expect(t, scene.Fire, scene.CeaseFire, scene.Wield, scene.Wield)
	if r.sent[2].Value != float32(scene.Torch) || r.sent[3].Value != float32(scene.Rifle) {
		t.Errorf("the wheel sent %+v", r.sent[2:])
	}
	for _, k := range []Key{'H', keyEnter} {
		r.ShowsHelp = false
		if r.tap(k); r.WantsMouse() {
			t.Errorf("key %d doesn't free the pointer", k)
		}
	}
}
