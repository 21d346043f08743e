from django.urls import path

from fieldpost.club.council.views import membership, officers, proposals, reports

app_name = "council"

urlpatterns = [
    path("council/conduct/", reports.conduct, name="conduct"),
    path("council/desk/", officers.desk_page, name="desk"),
    path("council/records/<int:number>/", officers.record_page, name="record"),
    path("council/reports/", reports.own, name="reports"),
    path("council/reports/<int:number>/", officers.report_page, name="report"),
    path("council/report/member/<int:number>/", reports.of_member, name="report_member"),
    path("council/report/post/<int:number>/", reports.of_post, name="report_post"),
    path(
        "council/report/remark/<int:number>/<slug:name>/<int:place>/",
        reports.of_remark,
        name="report_remark",
    ),
    path("council/proposals/", proposals.index, name="proposals"),
    path("council/proposals/new/", proposals.new, name="propose"),
    path("council/proposals/<int:number>/", proposals.proposal_page, name="proposal"),
    path("council/proposals/<int:number>/vote", proposals.vote, name="vote"),
    path("council/proposals/<int:number>/withdraw", proposals.withdraw, name="withdraw"),
    path("council/proposals/<int:number>/strike/", proposals.strike, name="strike"),
    path("council/rules/", proposals.passed, name="passed"),
    path("settings/leave/", membership.leave, name="leave"),
    path("settings/come-back", membership.come_back, name="come_back"),
]
