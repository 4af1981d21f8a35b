// Lists all that a game can depend on in one namespace of this program: a line for each public or protected type and
// member, and for each field that scenes store. A line holds all that would break a caller if it changed.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

internal static class Members
{
    private const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance |
        BindingFlags.Static | BindingFlags.DeclaredOnly;

    /// <summary>Constants whose values are meant to move.</summary>
    private static readonly string[] Moving = { "SimulationVersion", "All" };

    private static string root;

    private static void Main(string[] arguments)
    {
        root = arguments[0];
        var types = typeof(Members).Assembly.GetExportedTypes().Where(type => type.FullName.StartsWith(root + "."));
        foreach (string line in types.SelectMany(Lines).OrderBy(line => line, StringComparer.Ordinal))
        {
            Console.WriteLine(line);
        }
    }

    private static IEnumerable<string> Lines(Type type)
    {
        bool isDelegate = type.IsSubclassOf(typeof(Delegate));
        var facts = new List<string> { Kind(type) + Constraints(type.GetGenericArguments()) };
        for (Type parent = type.BaseType; parent != null && parent != typeof(object); parent = parent.BaseType)
        {
            if (type.IsClass && !isDelegate) facts.Add($"is a {Name(parent)}");
        }
        if (!type.IsEnum && !isDelegate)
        {
            facts.AddRange(type.GetInterfaces().Where(it => it.IsVisible).Select(it => $"is a {Name(it)}"));
        }
        // One more such member would break each class that a game has derived from this.
        if (type.IsAbstract && !type.IsSealed)
        {
            facts.Add($"has {type.GetMethods(Declared).Count(method => method.IsAbstract)} abstract members");
        }
        facts.AddRange(type.GetFields(Declared).Where(IsKept).Select(Field));
        var methods = type.GetMembers(Declared).OfType<MethodBase>().Where(it => !isDelegate || it.Name == "Invoke");
        facts.AddRange(methods.Where(it => it.IsPublic || it.IsFamily || it.IsFamilyOrAssembly).Select(Method));
        return facts.Select(fact => $"{Name(type)}: {fact}");
    }

    private static string Kind(Type type) =>
        type.IsEnum ? $"enum of {Name(type.GetEnumUnderlyingType())}" :
        type.IsInterface ? "interface" :
        type.IsValueType ? When(type.IsByRefLike, "ref ") + "struct" :
        When(type.IsAbstract, "abstract ") + When(type.IsSealed, "sealed ") + "class";

    private static bool IsKept(FieldInfo field) =>
        !field.IsSpecialName && (field.IsPublic || field.IsFamily || field.IsFamilyOrAssembly ||
            field.CustomAttributes.Any(it => it.AttributeType.Name.StartsWith("Serialize")));

    private static string Field(FieldInfo field) =>
        When(!field.IsPublic, field.IsPrivate || field.IsAssembly ? "serialized " : "protected ") +
        When(field.IsStatic, field.IsLiteral ? "const " : "static ") + When(field.IsInitOnly, "readonly ") +
        $"{Name(field.FieldType)} {field.Name}" +
        (field.IsLiteral && !Moving.Contains(field.Name) ? Value(field.GetRawConstantValue()) : "");

    /// <summary>Properties, events and operators are listed as their methods.</summary>
    private static string Method(MethodBase method)
    {
        Type[] generics = method.IsGenericMethod ? method.GetGenericArguments() : Type.EmptyTypes;
        return When(!method.IsPublic, "protected ") + When(method.IsStatic, "static ") +
            When(method.IsVirtual && !method.IsFinal, method.IsAbstract ? "abstract " : "virtual ") +
            (method is MethodInfo info ? $"{Name(info.ReturnType)} {info.Name}" : "new") + Names(generics) +
            $"({string.Join(", ", method.GetParameters().Select(Parameter))}){Constraints(generics)}";
    }

    private static string Parameter(ParameterInfo parameter) =>
        When(parameter.IsOut, "out ") + When(parameter.IsIn, "in ") +
        When(parameter.IsDefined(typeof(ParamArrayAttribute)), "params ") +
        $"{Name(parameter.ParameterType)} {parameter.Name}" +
        (parameter.IsOptional ? Value(parameter.RawDefaultValue) : "");

    private static string Constraints(Type[] generics) => string.Concat(generics.Select(generic =>
        $" where {generic.Name}: {generic.GenericParameterAttributes}" +
        Names(generic.GetGenericParameterConstraints())));

    private static string Name(Type type) =>
        type.IsGenericParameter ? type.Name :
        type.HasElementType ? Name(type.GetElementType()) + (type.IsArray ? "[]" : type.IsByRef ? "&" : "*") :
        (type.IsNested ? Name(type.DeclaringType) + "." : Within(type.Namespace + ".")) + type.Name.Split('`')[0] +
        Names(type.GetGenericArguments());

    private static string Within(string space) => space.StartsWith(root + ".") ? space[(root.Length + 1)..] : "";

    private static string Names(Type[] types) => When(types.Length > 0, $"<{string.Join(", ", types.Select(Name))}>");

    private static string Value(object value) =>
        " = " + Convert.ToString(value ?? "default", CultureInfo.InvariantCulture);

    private static string When(bool holds, string text) => holds ? text : "";
}
