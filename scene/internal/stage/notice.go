package stage

import (
	"fmt"

	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/slicer"
)

const noticeSteps = 4 * Rate

type notice struct {
	text  string
	alarm bool
	until int
}

// Tell shows the player a line for a few seconds.
func (s *Stage) Tell(format string, args ...any) {
	s.notice = notice{fmt.Sprintf(format, args...), false, s.Steps + noticeSteps}
}

// Warn shows the player a fault, for longer.
func (s *Stage) Warn(text string) { s.notice = notice{text, true, s.Steps + 2*noticeSteps} }

// Check warns of an error with something, and reports whether there was none.
func (s *Stage) Check(name string, err error) bool {
	if err != nil {
		s.Warn(fmt.Sprintf("%s: %v", name, err))
	}
	return err == nil
}

// NeedsTier explains why a tier refuses a cut.
func NeedsTier(name string, chosen, needed slicer.Tier) string {
	return fmt.Sprintf("Tier %d can't cap the %s here. Press %d for %s, or 0 for auto.", chosen, name, needed, needed)
}

// Count returns a number with its noun, such as "2 pieces".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Weight returns a mass in the unit that suits it, such as "12 kg".
func Weight(kg float32) string {
	switch {
	case kg < 0.9995:
		return fmt.Sprintf("%.0f g", 1000*kg)
	case kg < 999.5:
		return fmt.Sprintf("%.0f kg", kg)
	default:
		return fmt.Sprintf("%.1f tonnes", kg/1000)
	}
}

type sounds struct{ published, pending []play.Sound }

func (s *sounds) publish() { s.published, s.pending = s.pending, nil }

// Play starts a sound with the present step, or the next if none is under way.
func (s *Stage) Play(sound play.Sound) { s.sounds.pending = append(s.sounds.pending, sound) }

// Sounds returns those that the last step started.
func (s *Stage) Sounds() []play.Sound { return s.sounds.published }
