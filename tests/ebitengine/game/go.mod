module example.com/oldest

go 1.16

require (
	github.com/hajimehoshi/ebiten/v2 v2.0.0
	golang.org/x/image v0.0.0-20200927104501-e162460cd6b5
)
