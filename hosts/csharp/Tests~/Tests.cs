using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using Weft;

/// <summary>Each public method is a test, with an engine of its own that it leaves to the finalizer.</summary>
class Tests
{
    readonly WeftEngine engine = new();
    Game game;
    Story story;

    Project Load(string script) => engine.Load(new[] { new ProjectFile { Path = "script.txt", Text = script } });

    void Start(string script)
    {
        game = Load(script).NewGame();
        story = game.Start();
    }

    static void Check(bool holds, object detail = null, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"line {line} does not hold: {detail}");
    }

    void Hears(string want, [CallerLineNumber] int line = 0)
    {
        var got = string.Concat(game.Events().Select(e => e.Kind == EventKind.Error ? e.Problem.Code : e.Text));
        Check(got == want, got, line);
    }

    static void Refuses(string code, Action use, [CallerLineNumber] int line = 0)
    {
        try
        {
            use();
        }
        catch (WeftException refused) when (refused.Code == code)
        {
            return;
        }
        Check(false, "it succeeded", line);
    }

    public void VerbsGetTheirArgumentsAndMayUseTheGame()
    {
        engine.Query("half", PortType.Number, call => call["n"].Number / 2, ("n", PortType.Number));
        engine.Action("give", call => call.Game.Set(call["item"].Text, (string)call.Game.Host), ("item", PortType.String));
        Start("[give ore]\n{half(2.5)} and {ore}");
        game.Host = "\"été\"\n";
        Hears("1.25 and \"été\"\n");
    }

    public void AVerbSavesLater()
    {
        string save = null;
        engine.Action("checkpoint", call => call.Later(() => save = call.Game.Save()));
        Start("[checkpoint]\nSaved.");
        Hears("Saved.");
        game.Load(save);
        Hears("Saved.");
    }

    public void AnExceptionInAVerbStopsOnlyItsStory()
    {
        engine.Query("boom", PortType.Any, _ => ((string)null).Length);
        engine.Query("deep", PortType.Any, _ => Enumerable.Range(0, 100_000).Aggregate(default(Value), (v, _) => Value.List(v)));
        engine.Action("quit", _ => engine.Dispose());
        foreach (var use in new[] { "{boom()}", "{deep()}", "[quit]" })
        {
            Start(use + "\n# on\nOn.");
            Hears("verb_failed");
            game.Start("script#on");
            Hears("On.");
        }
    }

    public void AnAsyncVerbHoldsItsStory()
    {
        var walks = new List<(Call Call, TaskCompletionSource<bool> Arrival)>();
        engine.HeldAction("walk", async call =>
        {
            walks.Add((call, new TaskCompletionSource<bool>()));
            if (!await walks.Last().Arrival.Task) throw new Exception("lost");
        });
        Start("[walk]\nThere.\n[walk]\nNever.");
        Hears("");
        game.Load(game.Save());
        Hears("");
        Check(walks[0].Call.Cancelled.IsCancellationRequested && walks[1].Call.Again);
        walks[0].Arrival.SetResult(true);
        Hears("");
        Task.Run(() => walks[1].Arrival.SetResult(true)).Wait();
        Hears("There.");
        story.Advance();
        Hears("");
        game.SetSkip(SkipMode.All);
        game.Run(0.1);
        Check(walks[2].Call.Hurried.IsCancellationRequested);
        walks[2].Arrival.SetResult(false);
        Hears("verb_failed");
    }

    class Bag : ISaver
    {
        public long Ore;
        public Value Save(Game game) => Ore;
        public void Load(Game game, Value data) => Ore = data.Integer;
    }

    public void RollbackUndoesAndSavesCarryTheHostsData()
    {
        var bag = new Bag();
        engine.Declare(new Verb { Name = "dig" }, _ => bag.Ore++, undo: _ => bag.Ore--);
        engine.SetSaver(bag);
        Start("One.\n[dig]\nTwo.");
        Hears("One.");
        story.Advance();
        Hears("Two.");
        var save = game.Save();
        story.Back();
        Check(bag.Ore == 0);
        game.Load(save);
        Check(bag.Ore == 1);
        game.Reload(Load("Zero.\nOne.\n[dig]\nTwo."));
        Hears("Two.");
    }

    public void MisuseIsAnError()
    {
        Start("Hi.\n* A");
        Hears("Hi.");
        Refuses("not_offered", () => story.Pick(5));
        Refuses("bad_save", () => game.Load("{"));
        Refuses("missing_file", () => engine.Load("no such folder"));
        Refuses("stale_handle", () => game.Reload(new Tests().Load("Hi.")));
        var other = new Thread(() =>
        {
            Refuses("wrong_thread", () => story.Pick(0));
            engine.Adopt();
            Check(story.Waiting() == Wait.Pick);
        });
        other.Start();
        other.Join();
        Refuses("wrong_thread", () => game.Next());
        engine.Adopt();
        game.Dispose();
        game.Dispose();
        Refuses("stale_handle", () => story.Pick(0));
        engine.Dispose();
        Refuses("stale_handle", () => Load("Hi."));
    }

    public void AFrameInWhichNothingHappensAllocatesNothing()
    {
        var allocated = (Func<long>)typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread").CreateDelegate(typeof(Func<long>));
        engine.HeldAction("walk", _ => new TaskCompletionSource<bool>().Task);
        Start("Hi.\n# on\n[walk]");
        game.Start("script#on");
        long Frames(int round)
        {
            var before = allocated();
            for (var i = 0; i < 2000; i++) game.Run(1.0 / 60);
            return allocated() - before;
        }
        var least = Enumerable.Range(0, 5).Min(Frames); // at first there are events, and the compiler is at work
        Check(least == 0, least);
    }

    void PlayLines(int count)
    {
        for (var lines = 0; lines < count;)
        {
            var e = game.Next();
            if (e.Kind == EventKind.Line) lines++;
            if (e.Kind == EventKind.Choices) story.Pick(0);
        }
    }

    const string Endless = "# top\nAnn: It is {n}. [n += 1]\n* Again -> top";

    static int zero = 0;
    static int[] nothing = null;

    public void TheRuntimesOwnSignalsStillWork()
    {
        Start(Endless);
        int Faults()
        {
            var caught = 0;
            try { caught += 1 / zero; } catch (DivideByZeroException) { caught++; }
            try { caught += nothing.Length; } catch (NullReferenceException) { caught++; }
            GC.KeepAlive(new byte[50_000]);
            GC.Collect(0);
            return caught;
        }
        var beside = Task.Run(() => Enumerable.Range(0, 500).Sum(_ => Faults()));
        while (!beside.IsCompleted)
        {
            PlayLines(200);
            Check(Faults() == 2);
        }
        Check(beside.Result == 1000);
    }

    public void AMillionLinesAndTenThousandGamesLeaveMemoryFlat()
    {
        Start(Endless);
        var project = Load(Endless);
        long Work(int rounds)
        {
            for (var i = 0; i < rounds; i++)
            {
                PlayLines(100);
                using var other = project.NewGame();
                other.Begin();
                other.Run(0);
                if (i % 50 == 0) GC.Collect(0); // or the young heap, which may be very large, would count as growth
            }
            GC.Collect();
            GC.WaitForPendingFinalizers();
            return Process.GetCurrentProcess().WorkingSet64;
        }
        var before = Work(2000);
        var after = Work(10_000);
        Check(after - before < 8 << 20, $"from {before} to {after} bytes");
    }
}
