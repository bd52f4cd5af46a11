package main

import (
	secret "crypto/rand"
	"fmt"
	"math/rand"
	newrand "math/rand/v2"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// clocks notes when its timers fire.
type clocks struct {
	plain
	date          time.Time
	ticks         int
	beats, naps   int
	alarm         time.Duration
	fps           float64
	self          *clocks
	mutex         sync.Mutex
	Image, Nobody *ebiten.Image
}

func newClocks() ebiten.Game {
	c, start := &clocks{Image: ebiten.NewImage(3, 2)}, time.Now()
	c.self, c.date = c, start
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // its goroutine waits in the system
	go func() {
		for range time.Tick(100 * time.Millisecond) {
			c.beats++
		}
	}()
	go func() {
		for {
			time.Sleep(time.Millisecond)
			c.naps++
		}
	}()
	time.AfterFunc(255*time.Millisecond, func() { c.alarm = time.Since(start) / time.Millisecond })
	return c
}

func (c *clocks) Update() error {
	c.ticks, c.date, c.fps = c.ticks+1, time.Now(), ebiten.CurrentFPS()
	return nil
}

// Nap sleeps for that many seconds.
func (c *clocks) Nap(seconds int) { time.Sleep(time.Duration(seconds) * time.Second) }

func (c *clocks) SetRate(tps int) { ebiten.SetMaxTPS(tps) }

// chance draws on all that may differ between two runs.
type chance struct {
	plain
	old, modern           int
	small, large, workers string
	choices               string
}

func newChance() ebiten.Game { return &chance{} }

func (c *chance) Update() error {
	*c = chance{old: rand.Int() >> 12, modern: newrand.Int() >> 12, small: orderOfMap(5), large: orderOfMap(200)}
	var group sync.WaitGroup
	var mutex sync.Mutex
	for worker := 0; worker < 6; worker++ {
		group.Add(1)
		go func(worker int) {
			defer group.Done()
			time.Sleep(time.Duration(rand.Intn(3)) * time.Microsecond)
			runtime.KeepAlive(make([]byte, 1<<18))
			mutex.Lock()
			defer mutex.Unlock()
			runtime.Gosched()
			c.workers += fmt.Sprint(worker)
		}(worker)
	}
	group.Wait()
	ready := make(chan bool)
	close(ready)
	for len(c.choices) < 20 {
		select {
		case <-ready:
			c.choices += "a"
		case <-ready:
			c.choices += "b"
		}
	}
	return nil
}

func orderOfMap(size int) (order string) {
	names := map[string]bool{}
	for i := 0; i < size; i++ {
		names[fmt.Sprint(i, " ")] = true
	}
	for name := range names {
		order += name
	}
	return order
}

// OldRules gives what the language and the library did in Go 1.16.
func (c *chance) OldRules() (lastOfLoop, seeded int) {
	var first *int
	for i := 0; i < 3; i++ {
		if first == nil {
			first = &i
		}
	}
	rand.Seed(1)
	return *first, rand.Intn(100)
}

func (c *chance) RangeOverPointers(size int) {
	things := map[*int]bool{}
	for len(things) < size {
		things[new(int)] = true
	}
	for range things {
	}
}

func (c *chance) ReadSecret() error {
	_, err := secret.Read(make([]byte, 4))
	return err
}
