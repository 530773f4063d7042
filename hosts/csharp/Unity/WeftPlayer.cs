#nullable enable
using System;
using System.IO;
using UnityEngine;

namespace Weft
{
    /// <summary>Plays a project that lies under StreamingAssets, and gives it each frame's time.</summary>
    public sealed class WeftPlayer : MonoBehaviour
    {
        [Tooltip("The project's folder, under StreamingAssets.")]
        public string folder = "Story";

        [Tooltip("Characters a second. 0 shows each line whole.")]
        public float textSpeed = 40;

        WeftEngine? engine;

        /// <summary>Declare the game's verbs on this in Awake.</summary>
        public WeftEngine Engine => engine ??= new WeftEngine();

        /// <summary>The game, from Start on.</summary>
        public Game? Game { get; private set; }

        /// <summary>Raised in Start, before the game begins. Add the handlers of its events here.</summary>
        public event Action<Game>? Ready;

        void Start()
        {
            using var project = Engine.Load(Path.Combine(Application.streamingAssetsPath, folder));
            foreach (var problem in project.Problems()) Log(problem);
            Game = project.NewGame(new GameOptions { TextSpeed = textSpeed, Seed = Environment.TickCount });
            Game.ProblemFound += Log;
            Ready?.Invoke(Game);
            Game.Begin();
        }

        void Update() => Game?.Run(Time.deltaTime);

        void OnDestroy()
        {
            Game?.Dispose();
            engine?.Dispose();
        }

        void Log(Problem problem)
        {
            var text = $"{problem.File}:{problem.Line}: {problem.Message} {problem.Mend}";
            if (problem.Severity == Severity.Error) Debug.LogError(text, this);
            else Debug.LogWarning(text, this);
        }
    }
}
