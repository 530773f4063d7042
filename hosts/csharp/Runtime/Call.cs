#nullable enable
using System;
using System.Threading;

namespace Weft
{
    /// <summary>One use of a verb by a script.</summary>
    public sealed class Call
    {
        readonly CallMessage message;

        internal Call(Game game, CallMessage message)
        {
            Game = game;
            this.message = message;
        }

        public Game Game { get; }

        /// <summary>An argument, by its parameter's name and of its type.</summary>
        public Value this[string name] => message.Args[name];

        /// <summary>The story that runs the verb, if one does.</summary>
        public Story? Story => message.Story == 0 ? null : Game.Story(message.Story);

        /// <summary>The entity that the script runs as, or 0.</summary>
        public long Entity => message.Entity;

        /// <summary>The length of the tick.</summary>
        public double Seconds => message.Seconds;

        /// <summary>Set this to tell a behaviour tree how the action turned out.</summary>
        public Status? Status { get; set; }

        /// <summary>The number of the held action that the call begins, or 0 if no story waits for it.</summary>
        public int Hold => message.Hold;

        /// <summary>The held action began before a save, which has now been loaded.</summary>
        public bool Again => message.Again;

        /// <summary>For a held action, this fires when the player skips: finish soon.</summary>
        public CancellationToken Hurried { get; internal set; }

        /// <summary>For a held action, this fires when the story no longer waits for it.</summary>
        public CancellationToken Cancelled { get; internal set; }

        /// <summary>Runs something as soon as no script is running, which is when the game can be saved, loaded or rolled back.</summary>
        public void Later(Action run)
        {
            if (HasReturned) run();
            else Left += run;
        }

        /// <summary>What the verb has left for later.</summary>
        internal Action? Left { get; private set; }

        internal bool HasReturned { get; set; }
    }

    /// <summary>Keeps data of the host's own in saves and snapshots.</summary>
    public interface ISaver
    {
        Value Save(Game game);

        /// <summary>The data is null if the save has none. If this throws, the game is put back as it was.</summary>
        void Load(Game game, Value data);
    }
}
