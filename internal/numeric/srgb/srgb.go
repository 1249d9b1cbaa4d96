// Package srgb converts colour channels between linear light and the sRGB of images and colour pickers.
package srgb

import "github.com/sunder/sunder/fmath"

// Encode takes a linear channel, from 0 to 1, to sRGB.
func Encode(c float64) float64 {
	if c <= 0.04045/12.92 {
		return 12.92 * c
	}
	return float64(1.055*fmath.Pow(c, 1/2.4)) - 0.055
}

// Decode is the inverse of [Encode]. It clamps what is out of range.
func Decode(c float64) float64 {
	if c <= 0.04045 {
		return max(c, 0) / 12.92
	}
	return fmath.Pow((min(c, 1)+0.055)/1.055, 2.4)
}
