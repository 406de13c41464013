// A numeric as its nearest double, without the trip through text that PostgreSQL's cast makes.
#pragma once

double numeric_as_double(Datum numeric);
