using System;

namespace NUnit.Framework
{
    // src/NUnitFramework/framework/Attributes/TestAttribute.cs
    public class TestAttribute : Attribute
    {
    }

    // src/NUnitFramework/framework/Assert.Equality.cs
    public class Assert
    {
        public static void AreEqual(double expected, double actual, double delta)
        {
            if (!(Math.Abs(expected - actual) <= delta))
            {
                throw new InvalidOperationException($"Expected {expected}, but got {actual}.");
            }
        }
    }
}
