package scene

// substance is what a body is made of.
type substance struct{ density, friction, restitution float32 }

var (
	ceramic = substance{2300, 0.5, 0.1}
	stone   = substance{2600, 0.6, 0.05}
	wood    = substance{600, 0.5, 0.15}
	melon   = substance{950, 0.45, 0.05}
	steel   = substance{7800, 0.4, 0.2}
)
