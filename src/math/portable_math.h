// Elementary functions that give the same bits on every processor. Lua's `^` and `math` use them.
// C code must call them by these names: a compiler may work out a call of libm's by itself.
#pragma once

// The limits of portable_pow's short cut.
#define SHORT_POWER_EXPONENT 4
#define SHORT_POWER_BASE 0x1p250

double portable_pow(double base, double exponent);
double portable_exp(double x);
double portable_log(double x);
double portable_log2(double x);
double portable_log10(double x);
double portable_sin(double x);
double portable_cos(double x);
double portable_tan(double x);
double portable_asin(double x);
double portable_acos(double x);
double portable_atan2(double y, double x);
double portable_sinh(double x);
double portable_cosh(double x);
double portable_tanh(double x);
