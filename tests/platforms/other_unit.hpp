#pragma once

const char* text_in_other_unit();
void fail_in_other_unit();
