#pragma once

/// The C library's functions of these names, for scripts. They are made of + - * / and sqrt alone, so they
/// give the same bits on every platform. Each works to about 65 bits and rounds once, so its error is under
/// 0.51 of the last place, and a result that a double can hold is exact. Those of elementary.hpp are quicker.
namespace sandpit::math::precise {

double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan2(double y, double x);
double exp(double x);
double log(double x);
double log2(double x);
double log10(double x);
double pow(double base, double exponent);

}  // namespace sandpit::math::precise
