package sound

// ceiling is the greatest sample, which leaves room for a resampler's overshoot.
const ceiling = 0.89

// limiter turns the level down ahead of a peak, and slowly up again. To see ahead, it holds one block back.
type limiter struct {
	held      block
	heldPeak  float32
	reduction float32 // one less the gain at the start of the held block
}

// limit swaps a block for the one before it, at a safe level.
func (l *limiter) limit(next *block) {
	const release = 0.99 // of the reduction is left after each block
	nextPeak := float32(0)
	for _, frame := range next {
		nextPeak = max(nextPeak, frame[0], -frame[0], frame[1], -frame[1])
	}
	// The gains at both ends are safe for the held block, and so is all of the ramp between them.
	from := l.reduction
	l.reduction = max(flushed(from*release), 1-ceiling/max(l.heldPeak, nextPeak, ceiling))
	for i, frame := range l.held {
		gain := 1 - from - (l.reduction-from)*float32(i)/blockSize
		l.held[i], next[i] = next[i], Frame{gain * frame[0], gain * frame[1]}
	}
	l.heldPeak = nextPeak
}
