using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using Weft;

/// <summary>Calls the library as hosts/test tells it to.</summary>
class Puppet
{
    readonly WeftEngine engine = new();
    Project project;
    Game game;

    public void Serve()
    {
        var input = new StreamReader(Console.OpenStandardInput());
        var output = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true };
        for (var line = input.ReadLine(); line != null; line = input.ReadLine())
        {
            try
            {
                output.WriteLine(Value.Object(("result", ToValue(Obey(Parse(line))))));
            }
            catch (Exception thrown) when ((thrown.InnerException ?? thrown) is WeftException refused)
            {
                output.WriteLine(Value.Object(("error", refused.Message), ("problems", ToValue(refused.Problems))));
            }
        }
    }

    static Value Parse(string json)
    {
        var bytes = GCHandle.Alloc(Encoding.UTF8.GetBytes(json), GCHandleType.Pinned);
        var reader = new JsonReader();
        reader.Load(bytes.AddrOfPinnedObject(), Encoding.UTF8.GetByteCount(json));
        bytes.Free();
        return reader.ReadValue();
    }

    object Obey(Value command)
    {
        var (op, args) = (command["op"].Text.Split('.'), command["args"]);
        if (op[0] == "engine")
        {
            project?.Dispose();
            project = engine.Load(args[0].Text);
            return null;
        }
        if (op[0] == "project")
        {
            game?.Dispose();
            game = project.NewGame((GameOptions)FromValue(args[0], typeof(GameOptions)));
            return null;
        }
        object target = op[0] == "game" ? game : op[0] == "world" ? game.World : game.Story((int)command["story"].Integer);
        var method = target.GetType().GetMethod(Capital(op[1]));
        return method.Invoke(target, method.GetParameters().Select((p, i) => FromValue(args[i], p.ParameterType)).ToArray());
    }

    static string Capital(string name) => char.ToUpperInvariant(name[0]) + name.Substring(1);

    static object FromValue(Value v, Type type)
    {
        if (type == typeof(Value)) return v;
        if (type == typeof(string)) return v.Text;
        if (type.IsPrimitive) return Convert.ChangeType(v.Number, type);
        if (type.IsInterface) return v.Items.Select(item => item.Number).ToArray();
        var made = Activator.CreateInstance(type);
        foreach (var member in v.Members)
        {
            var property = type.GetProperty(Capital(member.Key));
            property.SetValue(made, FromValue(member.Value, property.PropertyType));
        }
        return made;
    }

    static Value ToValue(object o) => o switch
    {
        null => default(Value),
        Value v => v,
        string s => s,
        bool b => b,
        int or long or double => Convert.ToDouble(o),
        Story story => story.Id,
        Enum => Regex.Replace(o.ToString(), "(?<=.)[A-Z]", "_$0").ToLowerInvariant(),
        IEnumerable items => Value.List(items.Cast<object>().Select(ToValue)),
        _ => Value.Object(o.GetType().GetProperties().Select(p => Member(p, o))),
    };

    static KeyValuePair<string, Value> Member(PropertyInfo p, object o) => new(char.ToLowerInvariant(p.Name[0]) + p.Name.Substring(1), ToValue(p.GetValue(o)));
}
