package golang

// Forget makes the next Build of each package ask the go command again.
func (b *Builder) Forget() { b.builds.Clear() }
