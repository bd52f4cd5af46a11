// Calls that wait to be drawn. Canvases that draw from one another share a queue, so that running it
// in order gives each call the sources that it had when the game made it.

import { hooks } from "../core/hooks";
import { startWalk } from "./liveness";

export interface Command {
  /** The tick in which the game made the call, if it paints. Otherwise `NO_PAINT`. */
  readonly paintTick: number;
  /** The memory that it holds, in units of about 256 bytes. */
  readonly weight: number;
  /** Called from the newest command to the oldest: says whether it can still show, and notes what it reads and replaces. */
  matters(): boolean;
  run(): void;
  /** The queue has no more use for it. */
  release(): void;
}

/** Something that a waiting command draws on or reads. */
export interface Member {
  queue: Queue | undefined;
}

export const NO_PAINT = -1;
export const BYTES_PER_WEIGHT = 256;

/** Dead commands are swept out when this much has been added, or as much as survived the last sweep. */
const SWEEP_WEIGHT = 4096;
const SWEEP_TICKS = 30;
/** What survives a sweep is drawn once it passes either limit, which bounds memory and the time of one tick. */
const MOST_WEIGHT = 100_000;
const MOST_PAINTED_TICKS = 60;
/** Beyond this the oldest queues are drawn, so that canvases which the game has let go can be freed. */
const MOST_QUEUES = 128;

const waiting = new Set<Queue>();
let deferring = true;
let tick = 0;

type Watcher = (target: Member, command: Command) => void;
let watcher: Watcher | undefined;
let defersUnwatched = true;

/** Counts the moments at which a browser would have shown a frame. */
export function currentTick(): number {
  return tick;
}

export class Queue {
  private commands: Command[] = [];
  private weight = 0;
  private sweptWeight = 0;
  private sweptTick = tick;
  private successor: Queue | undefined = undefined;
  private open = true;

  /** The queue that holds the commands of `member`, if any wait. */
  static of(member: Member): Queue | undefined {
    let queue = member.queue;
    if (!queue || queue.open) return queue;
    while (queue && !queue.open) queue = queue.successor;
    member.queue = queue;
    return queue;
  }

  add(command: Command): void {
    this.commands.push(command);
    this.weight += command.weight;
    if (this.weight > 2 * MOST_WEIGHT) this.sweep();
  }

  /** Takes over the commands of another queue. The two share nothing, so their order is free. */
  absorb(other: Queue): void {
    for (const command of other.commands) this.commands.push(command);
    this.weight += other.weight;
    other.close();
    other.successor = this;
  }

  sweepIfDue(): void {
    const added = this.weight - this.sweptWeight;
    if (added === 0) return;
    if (added > Math.max(SWEEP_WEIGHT, this.sweptWeight) || tick - this.sweptTick >= SWEEP_TICKS)
      this.sweep();
  }

  /** Draws what can still show. */
  flush(): void {
    this.dropDead();
    this.runAll();
  }

  private sweep(): void {
    this.dropDead();
    if (this.weight > MOST_WEIGHT || this.paintedTicks() > MOST_PAINTED_TICKS) this.runAll();
  }

  private dropDead(): void {
    const commands = this.commands;
    let first = commands.length;
    startWalk();
    for (let index = commands.length - 1; index >= 0; index--) {
      const command = commands[index];
      if (command.matters()) {
        commands[--first] = command;
      } else {
        this.weight -= command.weight;
        command.release();
      }
    }
    commands.splice(0, first);
    this.sweptWeight = this.weight;
    this.sweptTick = tick;
  }

  private paintedTicks(): number {
    let count = 0;
    let latest = NO_PAINT;
    for (const { paintTick } of this.commands) {
      if (paintTick > latest) {
        latest = paintTick;
        count++;
      }
    }
    return count;
  }

  private runAll(): void {
    const commands = this.commands;
    this.close();
    for (const command of commands) {
      command.run();
      command.release();
    }
  }

  private close(): void {
    this.commands = [];
    this.open = false;
    waiting.delete(this);
  }
}

function queueFor(member: Member): Queue {
  let queue = Queue.of(member);
  if (!queue) {
    queue = new Queue();
    member.queue = queue;
    waiting.add(queue);
  }
  return queue;
}

/** Puts off a command of `target`, or runs it now if nothing is deferred. */
export function submit(target: Member, command: Command): void {
  if (deferring) {
    queueFor(target).add(command);
  } else {
    watcher?.(target, command);
    command.run();
    command.release();
  }
}

/** Notes that the next command of `target` reads `source`. */
export function link(target: Member, source: Member): void {
  if (!deferring) return;
  const queue = queueFor(target);
  const other = Queue.of(source);
  if (other === queue) return;
  if (other) queue.absorb(other);
  source.queue = queue;
}

/** Draws whatever waits to draw on `member` or to read it. */
export function flush(member: Member): void {
  Queue.of(member)?.flush();
}

export function flushAll(): void {
  for (const queue of waiting) queue.flush();
}

/** While there is a watcher, nothing is put off, and it sees each command before that runs. */
export function watchCommands(newWatcher: Watcher | undefined): void {
  if (newWatcher) flushAll();
  watcher = newWatcher;
  deferring = defersUnwatched && !watcher;
}

export function installQueues(defer: boolean): void {
  defersUnwatched = defer;
  deferring = defer;
  hooks.look.push(flushAll);
  hooks.tickEnd.push(() => {
    tick++;
    if (waiting.size === 0) return;
    for (const queue of waiting) {
      if (waiting.size > MOST_QUEUES) queue.flush();
      else queue.sweepIfDue();
    }
  });
}
