#pragma once

// Conversions to and from mdspan that keep static extents.

// First, because a compile error lists every include on the way to it.
#include <dimlit/errors/compile_error.hpp>
//
#include <dimlit/integrations/mdspan_export.hpp>
#include <dimlit/integrations/mdspan_import.hpp>
