package universe

import (
	"example.com/framestep/engine"
	"example.com/framestep/engine/scene"
	"example.com/framestep/examples/orbit/space"
)

// Nature is what a world is like, whatever its size. Many worlds share one, and their dice set them apart.
type Nature struct {
	Kind Kind
	Air  Air
	// Low and High are the colours of plains and of highlands. Stain is that of the Stains.
	Low, High, Stain scene.Light
	// Bands are the colours of a giant, from pole to pole, and Storms how much they are stirred.
	Bands  []scene.Light
	Storms float64
	// Craters is the share of places that have one. Cracks is how strongly lines of Stain show.
	Craters, Cracks float64
	// Clouds is about the share of the sky that they cover, in CloudColor.
	Clouds     float64
	CloudColor scene.Light
	// Caps is the sine of the latitude at which ice begins, or 0.
	Caps float64
	// Sea fills all that is below the mean radius.
	Sea bool
	// Stains and Ranges place the features that make a known world look like itself. Without them, chance does.
	Stains, Ranges []Mark
	// Inhabited gives it the coasts of Earth, and lights at night.
	Inhabited bool
}

// Mark is a round feature on the unit sphere.
type Mark struct {
	Centre space.Vec
	Radius float64
}

// marks takes rows of latitude, longitude and radius, in degrees.
func marks(rows [][3]float64) (list []Mark) {
	for _, row := range rows {
		list = append(list, Mark{space.Polar(row[0], row[1]), row[2] * space.Degree})
	}
	return list
}

// Cover gives how far the marks cover a direction, from 0 to 1. fray moves their edges.
func Cover(marks []Mark, direction space.Vec, fray float64) (cover float64) {
	for _, mark := range marks {
		away := direction.Minus(mark.Centre)
		if square := away.Dot(away) / (mark.Radius * mark.Radius); square < 3 {
			cover += (1 - square/3) * (1 - square/3) * (1 - square/3)
		}
	}
	return space.Ease(0, 0.75, cover*(1+fray))
}

func rgb(digits uint32) scene.Light { return scene.Linear(engine.RGB(digits)) }

func bands(colours ...uint32) (list []scene.Light) {
	for _, digits := range colours {
		list = append(list, rgb(digits))
	}
	return list
}

func depth(red, green, blue float32) scene.Light { return scene.Light{R: red, G: green, B: blue} }

var (
	blueAir  = Air{1.225, 8500, depth(0.045, 0.105, 0.26), depth(0.02, 0.02, 0.02)}
	dustyAir = Air{0.02, 11100, depth(0.075, 0.042, 0.024), depth(0.03, 0.034, 0.045)}
	giantAir = Air{0.16, 27000, depth(0.012, 0.022, 0.045), depth(0.015, 0.014, 0.012)}

	plasma = &Nature{Kind: Sun}

	mercury    = &Nature{Kind: Rocky, Low: rgb(0x7a746d), High: rgb(0x9d958b), Stain: rgb(0x66646a), Craters: 0.6}
	soot       = &Nature{Kind: Rocky, Low: rgb(0x5e554d), High: rgb(0x83766a), Stain: rgb(0x4d4743), Craters: 0.8}
	ice        = &Nature{Kind: Icy, Low: rgb(0xb4bcc4), High: rgb(0xd5d9dd), Stain: rgb(0x9db2c2), Craters: 0.55, Cracks: 0.3}
	dirtyIce   = &Nature{Kind: Icy, Low: rgb(0x9a9288), High: rgb(0xc2beb8), Stain: rgb(0x62564b), Craters: 0.55}
	crackedIce = &Nature{Kind: Icy, Low: rgb(0xcbc2b0), High: rgb(0xd9d9d6), Stain: rgb(0xb9a088), Craters: 0.03, Cracks: 0.9}
	sulphur    = &Nature{Kind: Volcanic, Low: rgb(0xb8a65c), High: rgb(0xcac49e), Stain: rgb(0x96643a), Craters: 0.08}
	dunes      = &Nature{Kind: Desert, Air: blueAir, Low: rgb(0xc39c66), High: rgb(0xa87a50), Stain: rgb(0x75563f), Craters: 0.05, Clouds: 0.15, CloudColor: rgb(0xf0e8dc)}
	rust       = &Nature{Kind: Desert, Air: dustyAir, Low: rgb(0xb5703f), High: rgb(0xc58e5c), Stain: rgb(0x65493b), Craters: 0.3, Caps: 0.94}

	garden = &Nature{
		Kind: Ocean, Air: blueAir, Sea: true, Low: rgb(0x2f5a33), High: rgb(0x766b55), Stain: rgb(0xbfa070),
		Clouds: 0.4, CloudColor: rgb(0xffffff), Caps: 0.93,
	}
	violetGarden = &Nature{
		Kind: Ocean, Air: blueAir, Sea: true, Low: rgb(0x623553), High: rgb(0x7d6a62), Stain: rgb(0xc09273),
		Clouds: 0.35, CloudColor: rgb(0xfff4f0), Caps: 0.88,
	}
	venus = &Nature{
		Kind: Shrouded, Air: Air{65, 15900, depth(0.2, 0.17, 0.1), depth(0.1, 0.09, 0.06)},
		Low: rgb(0x6b5238), High: rgb(0x8a7352), Stain: rgb(0x4a3b2e), Craters: 0.02, Clouds: 1, CloudColor: rgb(0xe9dab4),
	}
	titan = &Nature{
		Kind: Shrouded, Air: Air{5.3, 21000, depth(0.3, 0.16, 0.045), depth(0.08, 0.07, 0.06)},
		Low: rgb(0x6a4d2c), High: rgb(0x97774a), Stain: rgb(0x3a2c1e), Craters: 0.02, Clouds: 1, CloudColor: rgb(0xcf9a45),
	}

	earth = &Nature{
		Kind: Ocean, Air: blueAir, Sea: true, Low: rgb(0x2f4d20), High: rgb(0x70654e), Stain: rgb(0xbf9f70),
		Clouds: 0.42, CloudColor: rgb(0xffffff), Caps: 0.925, Inhabited: true,
		Stains: marks([][3]float64{ // the deserts
			{23, -8, 10}, {23, 8, 11}, {23, 25, 11}, {23, 46, 10}, {31, 60, 9}, {43, 62, 7}, {39, 86, 8}, {43, 104, 7}, {7, 45, 5}, {33, 41, 7}, {27, 70, 5},
			{-24, 20, 7}, {-25, 124, 9}, {-26, 137, 8}, {34, -112, 8}, {27, -104, 4}, {-23, -68, 5}, {-43, -68, 5},
		}),
		Ranges: marks([][3]float64{
			{30, 86, 7}, {35, 76, 6}, {31, 97, 6}, {46, 10, 3}, {42, 44, 3}, {33, 50, 4}, {10, 39, 4}, {32, -5, 3}, {62, 9, 3},
			{40, -109, 6}, {52, -120, 6}, {62, -145, 5}, {0, -77, 4}, {-13, -72, 4}, {-23, -67, 4}, {-35, -70, 4},
		}),
	}
	luna = &Nature{
		Kind: Rocky, Low: rgb(0x94918c), High: rgb(0xaaa7a1), Stain: rgb(0x5c5d62), Craters: 0.6,
		Stains: marks([][3]float64{ // the maria
			{34, -16, 16}, {28, 18, 10}, {8, 31, 12}, {17, 59, 8}, {-8, 51, 9}, {-15, 35, 5}, {-21, -17, 10}, {-24, -39, 6},
			{24, -55, 17}, {2, -46, 15}, {-2, -24, 9}, {13, 3, 5}, {56, -15, 5}, {57, 12, 5}, {27, 148, 4}, {-19, -93, 5},
		}),
	}
	mars = &Nature{
		Kind: Desert, Air: dustyAir, Low: rust.Low, High: rust.High, Stain: rust.Stain, Craters: 0.3, Caps: 0.96,
		Stains: marks([][3]float64{
			{9, 69, 11}, {-12, 80, 13}, {-8, 35, 9}, {-5, 5, 9}, {-22, -35, 16}, {47, -28, 14}, {-20, 115, 12}, {-24, 148, 13},
			{-32, -155, 12}, {-26, -88, 7}, {-10, -65, 6}, {50, 110, 10},
		}),
		Ranges: marks([][3]float64{{19, -134, 7}, {1, -113, 13}, {-10, -70, 10}, {25, 147, 6}, {-45, 30, 18}}),
	}

	jovianBands = bands(0x77736f, 0x857d74, 0x918573, 0xa6957e, 0x9c8367, 0xc9b99d, 0xa5825f, 0xe0d5bf, 0xd2b48f, 0x9f6640, 0xcaa47b,
		0xe9dfcb, 0xdcc9a8, 0x96593a, 0xa9734c, 0xe4d9c4, 0xb08a64, 0xcdbfa5, 0xa08a70, 0xa39682, 0x8f8576, 0x827b73, 0x74716e)
	jupiter = &Nature{
		Kind: GasGiant, Air: giantAir, Bands: jovianBands, Storms: 1, Stain: rgb(0xc0663c), Stains: marks([][3]float64{{-21, 60, 9}}),
	}
	ochreGiant = &Nature{Kind: GasGiant, Air: giantAir, Bands: jovianBands, Storms: 1.4}
	saturn     = &Nature{Kind: GasGiant, Air: giantAir, Storms: 0.2, Bands: bands(0x7d7a6a, 0x9c8f70, 0xb09b72, 0xc3ab7e, 0xb39565,
		0xd2b986, 0xbf9f6c, 0xe2cd9c, 0xead9ae, 0xdcc38f, 0xbfa06e, 0xcfb789, 0xb6a27c, 0xa9a088, 0x939790, 0x7d8a90, 0x6c7a85)}
	roseGiant = &Nature{Kind: GasGiant, Air: giantAir, Storms: 0.9, Bands: bands(0x5d4a62, 0x8a6478, 0xc9a2a0, 0x94606c, 0xe3cbbd,
		0xb37a78, 0xecdacb, 0x9a5f6b, 0xd2b0a8, 0x86647c, 0x594a66)}
	uranus  = &Nature{Kind: IceGiant, Air: giantAir, Storms: 0.12, Bands: bands(0xc2dfe0, 0xb0d8dc, 0x98cad4, 0x9fd0d8, 0x90c3d0, 0x9acbd5, 0xa8d3d9)}
	neptune = &Nature{Kind: IceGiant, Air: giantAir, Storms: 0.6, Bands: bands(0x4f78bd, 0x3c5fae, 0x5d8bd0, 0x4470c4, 0x5486d4, 0x416cc0, 0x6896d6, 0x4468b0)}
)
