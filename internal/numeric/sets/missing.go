package sets

// Missing visits the items of one sorted list that another lacks. Of several that compare equal, it takes the first.
func Missing[T any](these, from []T, compare func(a, b T) int, visit func(T)) {
	for i, item := range these {
		for len(from) > 0 && compare(from[0], item) < 0 {
			from = from[1:]
		}
		if (len(from) == 0 || compare(from[0], item) != 0) && (i == 0 || compare(these[i-1], item) != 0) {
			visit(item)
		}
	}
}
