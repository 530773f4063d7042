// The few names of Unity's that the component and the sample use, so that they are at least compiled. This is not Unity.
using System;

namespace UnityEngine
{
    public class MonoBehaviour { public T GetComponent<T>() => default; }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public class Event { }
    public class Input { }
    public static class Application { public static string streamingAssetsPath => ""; }
    public static class Time { public static float deltaTime => 0; }
    public static class GUI { public static bool enabled { get; set; } }

    public static class GUILayout
    {
        public static void Label(string text) { }
        public static bool Button(string text) => false;
    }

    public static class Debug
    {
        public static void LogError(object message, object context) { }
        public static void LogWarning(object message, object context) { }
    }
}
