#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

namespace Weft
{
    /// <summary>
    /// One instance of the engine, with the game's own verbs. Declare those before loading a project.
    /// It belongs to the thread that made it, and so does all that is made from it.
    /// </summary>
    public sealed class WeftEngine : IDisposable
    {
        readonly Channel channel;
        readonly Dictionary<string, (Func<Call, Value>? Run, Action<Call>? Undo)> verbs = new();
        readonly Dictionary<int, Game> games = new();
        readonly Dictionary<int, Action> leftForLater = new();
        int lastLeft;
        ISaver? saver;
        string folder = "";

        public WeftEngine()
        {
            channel = new Channel(this);
            var request = channel.Begin("engine.hello");
            request.Key("version").Write(Codec.Version);
            channel.Send(request);
        }

        /// <summary>Frees the engine, with its projects and games.</summary>
        public void Dispose() => channel.Close();

        /// <summary>Makes the engine belong to this thread. No other may be using it.</summary>
        public void Adopt() => channel.Adopt();

        /// <summary>Reads a project from a folder. A script with a mistake does not fail the load: see <see cref="Project.Problems"/>.</summary>
        public Project Load(string folder)
        {
            var request = channel.Begin("engine.load");
            this.folder = folder;
            return new Project(channel, channel.Send(request)!.ReadInt());
        }

        /// <summary>Reads a project from files in memory.</summary>
        public Project Load(IEnumerable<ProjectFile> files)
        {
            var request = channel.Begin("engine.load");
            request.Key("files").Write(files, Codec.Write);
            return new Project(channel, channel.Send(request)!.ReadInt());
        }

        /// <summary>Declares a function for expressions, which is also a node with no exec pins.</summary>
        public void Query(string name, PortType result, Func<Call, Value> run, params (string Name, PortType Type)[] parameters) =>
            Declare(new Verb { Name = name, Query = true, Params = Ports(parameters), Results = Ports(("result", result)) }, run);

        /// <summary>Declares a command for dialogue, which is also a node and a leaf of state machines and trees.</summary>
        public void Action(string name, Action<Call> run, params (string Name, PortType Type)[] parameters) =>
            Declare(new Verb { Name = name, Params = Ports(parameters) }, call =>
            {
                run(call);
                return default;
            });

        /// <summary>Declares an action that its story waits at until the task is done. An exception stops the story.</summary>
        public void HeldAction(string name, Func<Call, Task> run, params (string Name, PortType Type)[] parameters) =>
            DeclareHeld(new Verb { Name = name, Params = Ports(parameters) }, run);

        /// <summary>Declares a held action that has a result.</summary>
        public void HeldAction(string name, PortType result, Func<Call, Task<Value>> run, params (string Name, PortType Type)[] parameters) =>
            DeclareHeld(new Verb { Name = name, Params = Ports(parameters), Results = Ports(("result", result)) }, run);

        /// <summary>Declares a held action with all of a verb's settings. A Task of a Value gives its result.</summary>
        public void DeclareHeld(Verb verb, Func<Call, Task> run, Action<Call>? undo = null)
        {
            verb.Holds = true;
            Declare(verb, call => call.Game.Hold(call, run), undo);
        }

        /// <summary>Declares a verb with all of its settings. With no function, it reaches the host as an event.</summary>
        public void Declare(Verb verb, Func<Call, Value>? run, Action<Call>? undo = null)
        {
            var request = channel.Begin("engine.declare");
            verb.AsEvent = run == null;
            verb.Undoes = undo != null;
            Codec.Write(request.Key("verb"), verb);
            channel.Send(request);
            verbs[verb.Name] = (run, undo);
        }

        /// <summary>Registers the contents of an .esgraph file under a name that agents and graph calls can use.</summary>
        public void Graph(string name, string esgraph)
        {
            var request = channel.Begin("engine.graph");
            request.Key("name").Write(name);
            request.Key("esgraph").Write(esgraph);
            channel.Send(request);
        }

        /// <summary>Keeps the host's own data in the saves of the games that are made after this.</summary>
        public void SetSaver(ISaver saver)
        {
            channel.Send(channel.Begin("engine.declareSaver"));
            this.saver = saver;
        }

        static Port[] Ports(params (string Name, PortType Type)[] ports) => ports.Select(p => new Port { Name = p.Name, Type = p.Type }).ToArray();

        /// <summary>Returns the one object for a game, so that a verb finds the handlers and the data that the host gave it.</summary>
        internal Game Game(int id)
        {
            if (!games.TryGetValue(id, out var game)) games[id] = game = new Game(channel, id);
            return game;
        }

        internal void Forget(Game game) => games.Remove(game.Id);

        internal Answer Answer(Reply question)
        {
            if (question.Call != null) return Answer(question.Call);
            if (question.Read != "") return new Answer { Bytes = File.ReadAllBytes(Path.Combine(folder, question.Read)) };
            var entries = new DirectoryInfo(Path.Combine(folder, question.List)).GetFileSystemInfos();
            return new Answer { Names = entries.Select(entry => IsFolder(entry) ? entry.Name + "/" : entry.Name).ToArray() };
        }

        static bool IsFolder(FileSystemInfo entry) => entry is DirectoryInfo && !entry.Attributes.HasFlag(FileAttributes.ReparsePoint);

        Answer Answer(CallMessage message)
        {
            var call = new Call(Game(message.Game), message);
            switch (message.Purpose)
            {
                case Purpose.Save:
                    return new Answer { Value = saver!.Save(call.Game) };
                case Purpose.Load:
                    saver!.Load(call.Game, message.Args);
                    return new Answer();
                case Purpose.Later:
                    var left = leftForLater[message.Later];
                    leftForLater.Remove(message.Later);
                    left();
                    return new Answer();
                case Purpose.Undo:
                    verbs[message.Verb].Undo!(call);
                    return Returned(call, default);
                default:
                    return Returned(call, verbs[message.Verb].Run!(call));
            }
        }

        Answer Returned(Call call, Value result)
        {
            call.HasReturned = true;
            var answer = new Answer { Value = result, Status = call.Status };
            if (call.Left == null) return answer;
            answer.Later = ++lastLeft;
            leftForLater[answer.Later] = call.Left;
            return answer;
        }
    }
}
