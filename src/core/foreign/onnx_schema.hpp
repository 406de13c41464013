// The numbers that onnx.proto gives to the fields and kinds that are read or written here.
#pragma once

#include <cstdint>

// protozero takes a field's number as a plain integer, so these enums are not scoped.
namespace dt::onnx {

struct ModelProto {
    enum : std::uint32_t {
        IrVersion = 1,
        ProducerName = 2,
        ProducerVersion = 3,
        DocString = 6,
        Graph = 7,
        OpsetImport = 8,
        MetadataProps = 14
    };
};
struct OperatorSetIdProto {
    enum : std::uint32_t { Domain = 1, Version = 2 };
};
struct StringStringEntryProto {
    enum : std::uint32_t { Key = 1, Value = 2 };
};
struct GraphProto {
    enum : std::uint32_t { Node = 1, Name = 2, Initializer = 5, Input = 11, Output = 12 };
};
struct NodeProto {
    enum : std::uint32_t { Input = 1, Output = 2, Name = 3, OpType = 4, Attribute = 5, Domain = 7 };
};
struct AttributeProto {
    enum : std::uint32_t {
        Name = 1,
        F = 2,
        I = 3,
        S = 4,
        T = 5,
        Floats = 7,
        Ints = 8,
        Strings = 9,
        Type = 20
    };
    enum class Kind : std::uint8_t {
        Float = 1,
        Int = 2,
        String = 3,
        Tensor = 4,
        Floats = 6,
        Ints = 7,
        Strings = 8
    };
};
struct TensorProto {
    enum : std::uint32_t {
        Dims = 1,
        DataType = 2,
        FloatData = 4,
        Int32Data = 5,
        StringData = 6,
        Int64Data = 7,
        Name = 8,
        RawData = 9,
        DoubleData = 10,
        Uint64Data = 11,
        DataLocation = 14
    };
};
struct ValueInfoProto {
    enum : std::uint32_t { Name = 1, Type = 2, DocString = 3 };
};
struct TypeProto {
    enum : std::uint32_t { TensorType = 1 };
    struct Tensor {
        enum : std::uint32_t { ElemType = 1, Shape = 2 };
    };
};
struct TensorShapeProto {
    enum : std::uint32_t { Dim = 1 };
    struct Dimension {
        enum : std::uint32_t { DimValue = 1, DimParam = 2 };
    };
};

enum class ElementType : std::uint8_t {
    Undefined,
    Float,
    Uint8,
    Int8,
    Uint16,
    Int16,
    Int32,
    Int64,
    String,
    Bool,
    Float16,
    Double,
    Uint32,
    Uint64
};

} // namespace dt::onnx
