using System;
using System.Globalization;
using System.Reflection;
using System.Threading;

static partial class Program
{
    /// <summary>The example in docs/hosts.md, which scripts/test-hosts supplies.</summary>
    static partial void Guide();

    static void Main(string[] args)
    {
        var thread = new Thread(() => Run(args), maxStackSize: 1 << 20);
        thread.Start();
        thread.Join();
    }

    static void Run(string[] args)
    {
        var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        commas.NumberFormat.NumberDecimalSeparator = ",";
        CultureInfo.CurrentCulture = commas;
        if (args[0] == "puppet") new Puppet().Serve();
        if (args[0] == "guide") Guide();
        if (args[0] == "bench") Bench.Run(args[1]);
        if (args[0] != "test") return;
        foreach (var test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly))
        {
            test.Invoke(new Tests(), null);
            Console.WriteLine("ok " + test.Name);
        }
    }
}
