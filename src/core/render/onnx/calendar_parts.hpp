// Computes a calendar part from an input of days or microseconds since 1970.
#pragma once

#include "core/data/calendar_part.hpp"
#include "core/render/onnx/graph.hpp"

namespace dt::onnx::writer {

// The result for an infinite value means nothing.
Name calendar_part_of(Graph& graph, const CalendarPart& part, const Name& values);

} // namespace dt::onnx::writer
