package script

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/suite/inputs"
	"github.com/dop251/goja"
)

// OpenGame is a game that a prompt has opened, with what it takes to open it again.
type OpenGame struct {
	*framestep.Game
	Target  string
	Options framestep.Options
	Files   inputs.Set // that it is made from

	closed bool
	object *goja.Object
	end    context.CancelFunc
}

// IsRunning is false once it has died or been closed.
func (g *OpenGame) IsRunning() bool { return !g.closed && g.Err() == nil }

func (g *OpenGame) resolved() string {
	target, _ := framestep.ResolveTarget(g.Target, g.Options.Dir) // opening it says what is wrong
	return target
}

// Game gives the one that the code calls game, or nil.
func (p *Prompt) Game() *OpenGame { return p.current }

// open is Pool.Open for the code at a prompt. The first game to be running is called game.
func (p *Prompt) open(ctx context.Context, target string, options framestep.Options) (*framestep.Game, error) {
	opened, err := p.start(ctx, target, options)
	if err != nil {
		return nil, err
	}
	if p.statement.Portable = false; p.current == nil || !p.current.IsRunning() {
		p.current = opened
	}
	p.games[opened.Game] = opened
	return opened.Game, nil
}

// start opens a game from its latest source. An interruption ends it only while it starts.
func (p *Prompt) start(ctx context.Context, target string, options framestep.Options) (opened *OpenGame, err error) {
	s := p.session
	opened = &OpenGame{Target: target, Options: options}
	if old := p.current; old != nil && IsLiveTarget(target) && old.resolved() == opened.resolved() {
		old.closed = true
		_ = old.Close() // there is only one of a live game, and what its last input does is of no interest
	}
	options.Line, options.Pause = nil, func() error { return context.Cause(s.guard.ctx) }
	options.Reads = opened.Files.Add
	ctx, opened.end = context.WithCancel(ctx)
	defer context.AfterFunc(s.guard.ctx, opened.end)()
	s.config.Pool.Refresh()
	if opened.Game, err = s.config.Pool.Open(ctx, target, options); err != nil {
		opened.end()
	}
	return opened, err
}

// bindOnce gives the same object for a game each time.
func (r *realm) bindOnce(game *OpenGame) *goja.Object {
	for _, object := range r.objectsOf(game.Game) {
		if game.object == nil {
			game.object = object
		}
	}
	if game.object == nil {
		game.object = r.bind(game.Game)
	}
	return game.object
}

func (r *realm) objectsOf(game *framestep.Game) []*goja.Object {
	return slices.DeleteFunc(slices.Collect(maps.Keys(r.games)), func(object *goja.Object) bool {
		return object.Export().(*boundGame).game != game
	})
}

// noteVerb is told of each verb that has succeeded.
func (p *Prompt) noteVerb(game *framestep.Game, verb string, result goja.Value) {
	p.statement.Verbs = including(p.statement.Verbs, verb)
	p.answer.IsText = verb == "help"
	if opened := p.games[game]; opened != nil && verb == "close" {
		opened.closed, p.statement.Portable = true, false
	}
	if fields, isObject := result.(*goja.Object); isObject && slices.Contains([]string{"shot", "filmstrip", "strobe"}, verb) {
		for _, key := range fields.Keys() {
			if path := fields.Get(key); goja.IsString(path) && filepath.IsAbs(path.String()) && strings.HasSuffix(path.String(), ".png") {
				p.answer.Pictures = append(p.answer.Pictures, path.String())
			}
		}
	}
}

// Aliases lists the variables that hold the game that is called game.
func (p *Prompt) Aliases() []string { return p.holders(p.current) }

func (p *Prompt) holders(game *OpenGame) (names []string) {
	for name, held := range p.variables {
		if bound, isGame := exportAs[*boundGame](held); isGame && bound.game == game.Game {
			names = append(names, name)
		}
	}
	return names
}

// dropUnreachable closes the game that was called game, if it is no longer and has no other name.
// It forgets those that are closed.
func (p *Prompt) dropUnreachable(before *OpenGame) (err error) {
	for _, game := range p.games {
		if game != p.current && (game.closed || game == before && len(p.holders(game)) == 0) {
			err = errors.Join(err, p.drop(game))
		}
	}
	return err
}

func (p *Prompt) drop(game *OpenGame) error {
	defer game.end()
	for _, object := range p.realm.objectsOf(game.Game) {
		delete(p.realm.games, object)
	}
	delete(p.games, game.Game)
	p.session.games = slices.DeleteFunc(p.session.games, func(other *framestep.Game) bool { return other == game.Game })
	p.session.openings = slices.DeleteFunc(p.session.openings, func(other opening) bool { return other.game == game.Game })
	game.closed = true
	return game.Close()
}

// Reopen opens a game without any set-up and hands it to prepare. If that succeeds, it takes the
// place of the one called game, in every variable. If not, nothing has changed.
func (p *Prompt) Reopen(ctx context.Context, pool *framestep.Pool, target string, options framestep.Options, prepare func(*framestep.Game) error) error {
	p.session.config.Pool = pool
	return p.guarded(ctx, func() error {
		defer p.session.guard.during(true)()
		opened, err := p.start(p.session.ctx, target, options)
		if err != nil {
			return err
		}
		if err := prepare(opened.Game); err != nil {
			_ = p.drop(opened) // it has failed already, and the reason for that says more
			return err
		}
		old := p.current
		p.current, p.games[opened.Game], p.session.games = opened, opened, append(p.session.games, opened.Game)
		if old != nil {
			for _, object := range p.realm.objectsOf(old.Game) {
				object.Export().(*boundGame).game = opened.Game
			}
			_ = p.drop(old) // what its last input does is of no interest
		}
		return nil
	})
}

// Rest lets a test have each live game until the next call on it.
func (p *Prompt) Rest() {
	for game := range p.games {
		game.Rest()
	}
}

// Close ends every game.
func (p *Prompt) Close() (err error) {
	for _, game := range p.games {
		err = errors.Join(err, p.drop(game))
	}
	return err
}
