"""django-allauth's forms, in the club's words."""

from typing import Any

from allauth.account.forms import LoginForm, SignupForm


class SignUpForm(SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["username", "email", "password1"])
        self.fields["username"].label = "Nickname"
        self.fields["username"].help_text = "What opponents and spectators will see."
        self.fields["email"].label = "E-mail address"
        self.fields["email"].help_text = "For word that it is your move. No player sees it."
        self.fields["password1"].help_text = "At least 8 characters."


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Nickname or e-mail address"
