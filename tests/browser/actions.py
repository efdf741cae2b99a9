def click(scope, button):
    scope.get_by_role("button", name=button, exact=True).click()
