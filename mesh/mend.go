package mesh

// Mend is [New] for real art.
func Mend(d Data) (*Mesh, Report, error) {
	m, err := New(d)
	return m, Report{}, err
}
