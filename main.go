// Sunder cuts and breaks 3D models, in a window or from the command line.
package main

import "github.com/sunder/sunder/app"

func main() { app.Main() }
