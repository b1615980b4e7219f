local user = require('user')

user.open()

user.press('3Gf*K')
user.see(user.float, 'matches any characters')

user.press(':fclose<CR>f$K')
user.see(user.float, 'means the end of the URL')
