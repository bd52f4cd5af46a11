package value

// Peek gives the part of v at path without fetching anything. It is Undefined if it is not there,
// and the *Lazy on the way if it has not been fetched.
func Peek(v any, path []string) any {
	for _, key := range path {
		if lazy, ok := v.(*Lazy); ok {
			if part, fetched := lazy.parts[key]; fetched {
				v = part
				continue
			}
			if v = lazy.whole; v == nil {
				return lazy
			}
		}
		v, _ = Child(v, key)
	}
	return v
}

// Watch gives a view of root that calls touched with the path of each part that a reader comes to.
func Watch(root any, touched func(path []string)) any {
	view, _ := Fetch(watcher{root, touched}, nil, PartBudget)
	return view
}

type watcher struct {
	root    any
	touched func(path []string)
}

func (w watcher) Read(path []string, budget int) (part any, err error) {
	part = w.root
	for _, key := range path {
		if part, err = Child(part, key); err != nil {
			return nil, err
		}
	}
	w.touched(path)
	if budget < Limit {
		switch part := part.(type) {
		case *Object:
			return &Lazy{}, nil
		case *Array:
			return &Lazy{IsArray: true, Length: len(part.Items)}, nil
		case *Lazy:
			return part, nil
		}
	}
	return From(part)
}
