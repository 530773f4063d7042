using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Weft;

/// <summary>Times the novel through the library, for bench/.</summary>
static class Bench
{
    const int Rounds = 10, Frames = 200_000;

    public static void Run(string folder)
    {
        using var engine = new WeftEngine();
        engine.Query("unused", PortType.Number, _ => 0); // a real game has verbs, which make each request a little dearer
        var game = engine.Load(folder).NewGame(new GameOptions { History = -1, Backlog = -1 });
        var picks = File.ReadAllText(Path.Combine(folder, ".picks")).Split(',').Select(int.Parse).ToArray();
        var story = game.Start();
        long lines = 0, characters = 0;
        game.LineShown += e =>
        {
            lines++;
            characters += e.Speaker.Length + e.Text.Length;
            story.Advance();
        };
        game.Run(0);
        var line = Best(round =>
        {
            var before = lines;
            for (var i = round * picks.Length / Rounds; i < (round + 1) * picks.Length / Rounds; i++)
            {
                story.Pick(picks[i] - 1);
                game.Run(0);
            }
            return lines - before;
        });
        var frame = Best(_ =>
        {
            for (var i = 0; i < Frames; i++) game.Run(1.0 / 60);
            return Frames;
        });
        var checksum = Enumerable.Range(0, 500).Sum(i => (i + 1) * game.Get("v" + i).Integer);
        Console.WriteLine(Value.Object(("line", line), ("frame", frame), ("lines", lines), ("characters", characters), ("checksum", checksum)));
    }

    /// <summary>Returns the least CPU time, in nanoseconds, for one of the units that work says it has done.</summary>
    static double Best(Func<int, long> work) => Enumerable.Range(0, Rounds).Min(round =>
    {
        var start = Process.GetCurrentProcess().TotalProcessorTime;
        var units = work(round);
        return (Process.GetCurrentProcess().TotalProcessorTime - start).Ticks * 100.0 / units;
    });
}
