#include "report/report.h"

const ReportFormat REPORT_FORMATS[] = {
    {"text", write_text_report},         {"json", write_json_report},
    {"junit", write_junit_report},       {"sarif", write_sarif_report},
    {"markdown", write_markdown_report}, {"markdown-full", write_full_markdown_report},
    {"html", write_html_report},         {NULL, NULL},
};
