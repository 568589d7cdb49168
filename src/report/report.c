#include "report/report.h"

const ReportFormat REPORT_FORMATS[] = {{"text", write_text_report}, {"json", write_json_report}, {NULL, NULL}};
