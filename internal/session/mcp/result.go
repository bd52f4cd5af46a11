package mcp

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"

	"example.com/framestep/internal/media/picture"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// What a result may show, so that it stays within what clients and models take.
const (
	mostImages   = 4
	longestSide  = 2000
	largestImage = 700 << 10
)

// result holds those of texts that are not empty, and then the last of the pictures at paths.
func result(texts, paths []string, isError bool) *sdk.CallToolResult {
	if len(paths) > mostImages {
		texts = append(texts, fmt.Sprintf("note: only the last %d of %d pictures are shown", mostImages, len(paths)))
		paths = paths[len(paths)-mostImages:]
	}
	var images []sdk.Content
	for _, path := range paths {
		file, factor, err := fitted(path)
		if err != nil {
			texts = append(texts, "note: a picture cannot be shown: "+err.Error())
			continue
		}
		if images = append(images, &sdk.ImageContent{Data: file, MIMEType: "image/png"}); factor < 1 {
			texts = append(texts, fmt.Sprintf("note: %s is shown at %.2f times its size", path, factor))
		}
	}
	text := strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
	return &sdk.CallToolResult{IsError: isError, Content: append([]sdk.Content{&sdk.TextContent{Text: cmp.Or(text, "done")}}, images...)}
}

// fitted gives the PNG file at path, made smaller by factor if it is over the limits.
func fitted(path string) (file []byte, factor float64, err error) {
	if file, err = os.ReadFile(path); err != nil {
		return nil, 0, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(file))
	factor = min(1, longestSide/float64(max(size.Width, size.Height)))
	if err != nil || factor == 1 && len(file) <= largestImage {
		return file, 1, err
	}
	whole, err := picture.Decode(file)
	for isDone := false; err == nil && !isDone; isDone = len(file) <= largestImage {
		const margin = 0.9
		factor *= min(1, margin*math.Sqrt(largestImage/float64(len(file))))
		scaled, problem := picture.Scale(whole, factor)
		if err = problem; err == nil {
			file, err = picture.Encode(scaled)
		}
	}
	return file, factor, err
}
