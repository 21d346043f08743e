"""The message board's pages. A refused form comes back with all that was typed."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from fieldpost.club.limits import clients, rates
from fieldpost.club.members.access import MemberRequest, member_action, signed_in
from fieldpost.club.talk import posting, reading, web, words
from fieldpost.club.talk.models import Post, Section, Topic
from fieldpost.club.talk.voice import obstacle
from fieldpost.refusal import Refusal

TOPICS_A_PAGE = 25
LATEST_TOPICS = 8
QUERY_LENGTH = 100
PURPOSES = {
    Section.ANNOUNCEMENTS: "News from the club's officers.",
    Section.GENERAL: "Introductions, war stories and everything else.",
    Section.OPPONENTS: "Find an opponent or a partner. Name your edition and your pace.",
    Section.RULES: "Ask how a rule works.",
    Section.STRATEGY: "Openings, bids and lessons learnt.",
    Section.PROPOSALS: "The discussion of each proposed change to the club's rules.",
}


@require_safe
def board(request: HttpRequest) -> HttpResponse:
    topics = reading.topics_for(signed_in(request))
    counts = topics.order_by().values("section")
    counts = counts.annotate(topics=Count("pk"), new=Count("pk", filter=Q(unread=True)))
    by_section = {row["section"]: row for row in counts}
    context = {
        "sections": [(one, PURPOSES[one], by_section.get(one, {})) for one in Section],
        "topics": topics[:LATEST_TOPICS],
        "has_unread": any(row["new"] for row in by_section.values()),
    }
    return render(request, "talk/board.html", context)


@require_safe
def section(request: HttpRequest, name: str) -> HttpResponse:
    section, member = _section(name), signed_in(request)
    topics = reading.topics_for(member).filter(section=section)
    pages = Paginator(topics.order_by("-pinned", "-posted_at", "-pk"), TOPICS_A_PAGE)
    context = {
        "section": section,
        "purpose": PURPOSES[section],
        "page": pages.get_page(request.GET.get("page")),
        "silence": obstacle(posting.check_starter, member, section) if member else "",
        "is_open": section not in (Section.ANNOUNCEMENTS, Section.PROPOSALS),
    }
    return render(request, "talk/section.html", context)


@web.form_page
@login_required
def new_topic(request: MemberRequest, name: str) -> HttpResponse:
    section, refusal = _section(name), None
    title, text = request.POST.get("title", ""), request.POST.get("text", "")
    if request.method == "POST":
        key = web.key_of(request.POST.get("key"))
        try:
            return redirect(posting.start_topic(request.user, section, title, text, key))
        except Refusal as no:
            refusal = no
    else:
        posting.check_starter(request.user, section)
    context = {"section": section, "title": title, "draft": text, "refusal": refusal}
    return render(request, "talk/new_topic.html", context, status=web.status_of(refusal))


@require_safe
def topic(request: HttpRequest, number: int) -> HttpResponse:
    return render(request, "talk/topic.html", {"topic": get_object_or_404(Topic, pk=number)})


@require_safe
def unread(request: HttpRequest, number: int) -> HttpResponse:
    topic = get_object_or_404(Topic, pk=number)
    first = reading.first_unread(topic, signed_in(request))
    return redirect(topic.get_absolute_url() + (reading.place_of(first) if first > 1 else ""))


@require_safe
def post(request: HttpRequest, number: int) -> HttpResponse:
    post = get_object_or_404(Post, pk=number)
    return redirect(post.topic.get_absolute_url() + reading.place_of(post.number))


@web.form_page
@login_required
def reply(request: MemberRequest, number: int) -> HttpResponse:
    topic = get_object_or_404(Topic, pk=number)
    if request.method != "POST":
        return redirect(f"{topic.get_absolute_url()}{reading.place_of(topic.length)}")
    text, origin = request.POST.get("text", ""), web.next_of(request)
    try:
        post = posting.reply(request.user, topic, text, web.key_of(request.POST.get("key")))
    except Refusal as refusal:
        context = {"topic": topic, "draft": text, "refusal": refusal, "next": origin}
        return render(request, "talk/reply.html", context, status=web.status_of(refusal))
    return redirect((origin or topic.get_absolute_url()) + reading.place_of(post.number))


@web.form_page
@login_required
def edit(request: MemberRequest, number: int) -> HttpResponse:
    post, refusal = get_object_or_404(Post, pk=number), None
    if request.method == "POST":
        title, text = request.POST.get("title", ""), request.POST.get("text", "")
        try:
            return redirect(posting.edit(request.user, post, text, title))
        except Refusal as no:
            refusal = no
    else:
        posting.check_editor(request.user, post)
        title, text = post.topic.title, post.text
    context = {"post": post, "title": title, "draft": text, "refusal": refusal}
    return render(request, "talk/edit.html", context, status=web.status_of(refusal))


@member_action
def mark_read(request: MemberRequest, number: int) -> HttpResponse:
    topic = get_object_or_404(Topic, pk=number)
    last = web.number_of(request.POST.get("number"))
    reading.mark_read(request.user, topic, last)
    return redirect((web.next_of(request) or topic.get_absolute_url()) + reading.place_of(last))


@member_action
def mark_all_read(request: MemberRequest) -> HttpResponse:
    reading.mark_all_read(request.user)
    return redirect("talk:board")


@member_action
def follow(request: MemberRequest, number: int) -> HttpResponse:
    topic = get_object_or_404(Topic, pk=number)
    follows = request.POST.get("follows") == "yes"
    reading.follow(request.user, topic, follows)
    messages.success(request, f"You {'now' if follows else 'no longer'} follow this topic.")
    return redirect(web.next_of(request) or topic.get_absolute_url())


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query = " ".join(words.UNPRINTABLE.sub(" ", request.GET.get("q", "")).split())
    context: dict[str, object] = {"query": query}
    if len(query) > QUERY_LENGTH:
        context["fault"] = f"A search may have {QUERY_LENGTH} characters. Try fewer words."
    elif terms := query.split():
        rates.HEAVY_PAGES.take(clients.asker(request))
        pages = Paginator(reading.search(signed_in(request), terms), TOPICS_A_PAGE)
        page = context["page"] = pages.get_page(request.GET.get("page"))
        context["hits"] = [(post, reading.excerpt(post.text, terms)) for post in page]
    return render(request, "talk/search.html", context, status=400 if "fault" in context else 200)


def _section(name: str) -> Section:
    if name not in Section.values:
        raise Http404
    return Section(name)
