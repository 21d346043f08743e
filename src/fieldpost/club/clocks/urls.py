from django.urls import path

from fieldpost.club.clocks.views import absences, claims, warnings

app_name = "clocks"

urlpatterns = [
    path("absences/", absences.index, name="absences"),
    path("absences/<int:number>/end", absences.end, name="end_absence"),
    path("games/<int:number>/claim", claims.new, name="new_claim"),
    path("claims/<int:number>/", claims.page, name="claim"),
    path("claims/<int:number>/answer", claims.answer, name="answer"),
    path("claims/<int:number>/withdraw", claims.withdraw, name="withdraw_claim"),
    path("claims/<int:number>/decide", claims.decide, name="decide"),
    path("matches/<int:number>/warn", warnings.warn, name="warn"),
    path("slow-play/", warnings.index, name="warnings"),
    path("slow-play/cleared/", warnings.cleared, name="cleared"),
    path("slow-play/<int:number>/clear", warnings.clear, name="clear"),
    path("slow-play/<int:number>/withdraw", warnings.withdraw, name="withdraw_warning"),
    path("slow-play/<int:number>/claim", warnings.claim, name="claim_match"),
    path("slow-play/link/<str:token>/", warnings.clear_by_link, name="clear_by_link"),
]
