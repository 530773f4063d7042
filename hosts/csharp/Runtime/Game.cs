#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Weft
{
    public sealed partial class Game
    {
        sealed class Held
        {
            public int Number;
            public Task Task = Task.CompletedTask;
            public readonly CancellationTokenSource Hurry = new(), Cancel = new();
        }

        const int QuickNextCompact = 100;

        readonly List<Held> held = new();
        World? world;

        /// <summary>Each event that <see cref="Run"/> pulls, before the handlers of its kind get it.</summary>
        public event Action<WeftEvent>? Happened;

        public event Action<WeftEvent>? LineShown;
        public event Action<WeftEvent>? ChoicesShown;

        /// <summary>A command, or a graph's call of a presented verb.</summary>
        public event Action<WeftEvent>? CommandGiven;

        public event Action<WeftEvent>? StoryEnded;

        /// <summary>A warning or an error.</summary>
        public event Action<Problem>? ProblemFound;

        /// <summary>Anything of the host's own, which verbs reach through <see cref="Call.Game"/>.</summary>
        public object? Host { get; set; }

        /// <summary>The game's entities.</summary>
        public World World => world ??= new World(channel, Id);

        /// <summary>Returns the story with the number that an event gives.</summary>
        public Story Story(int id) => new Story(channel, Id, id);

        /// <summary>One frame: gives the game time, then raises its events until every story waits. If nothing happens, it allocates nothing.</summary>
        public void Run(double seconds)
        {
            Update(seconds);
            for (var e = Next(); e != null; e = Next()) Raise(e);
        }

        /// <summary>Yields events until every story waits, for a host that would sooner pull them. Answering inside the loop keeps it going.</summary>
        public IEnumerable<WeftEvent> Events()
        {
            for (var e = Next(); e != null; e = Next()) yield return e;
        }

        /// <summary>Runs the stories until there is an event, and returns it, or null when all of them wait.</summary>
        public WeftEvent? Next()
        {
            channel.CheckThread();
            EndHeldActions();
            var reply = channel.Quick(QuickNextCompact, Id, 0, 0);
            if (reply == null) return null;
            var e = reply.IsCompactLine ? reply.ReadCompactLine() : Codec.ReadEvent(reply);
            if (e.Kind is EventKind.Hurry or EventKind.Cancel) Signal(e);
            return e;
        }

        void Raise(WeftEvent e)
        {
            Happened?.Invoke(e);
            switch (e.Kind)
            {
                case EventKind.Line or EventKind.Resume:
                    LineShown?.Invoke(e);
                    break;
                case EventKind.Choices:
                    ChoicesShown?.Invoke(e);
                    break;
                case EventKind.Command or EventKind.Action:
                    CommandGiven?.Invoke(e);
                    break;
                case EventKind.StoryEnd:
                    StoryEnded?.Invoke(e);
                    break;
                case EventKind.Warning or EventKind.Error:
                    ProblemFound?.Invoke(e.Problem!);
                    break;
            }
        }

        /// <summary>Begins a held action. Its task may end on any thread, and the story hears of it when events are next pulled.</summary>
        internal Value Hold(Call call, Func<Call, Task> run)
        {
            var action = new Held { Number = call.Hold };
            call.Hurried = action.Hurry.Token;
            call.Cancelled = action.Cancel.Token;
            action.Task = run(call) ?? Task.CompletedTask;
            if (call.Hold != 0) held.Add(action); // a graph does not wait
            return default;
        }

        void EndHeldActions()
        {
            for (var i = 0; i < held.Count; i++)
            {
                var action = held[i];
                if (!action.Task.IsCompleted) continue;
                held.RemoveAt(i--);
                End(action);
            }
        }

        void End(Held action)
        {
            try
            {
                if (action.Task.Status == TaskStatus.RanToCompletion) Finish(action.Number, action.Task is Task<Value> task ? task.Result : default);
                else Fail(action.Number, Channel.Reason(action.Task.Exception?.InnerException ?? new TaskCanceledException()));
            }
            catch (WeftException refused) when (refused.Code == "not_held")
            {
                // Its story has gone on without it.
            }
        }

        void Signal(WeftEvent e)
        {
            var action = held.Find(h => h.Number == e.Hold);
            if (action == null) return;
            if (e.Kind == EventKind.Cancel) held.Remove(action);
            (e.Kind == EventKind.Cancel ? action.Cancel : action.Hurry).Cancel();
        }

        partial void Freed()
        {
            channel.Engine.Forget(this);
            foreach (var action in held.ToArray()) action.Cancel.Cancel();
            held.Clear();
        }
    }
}
